agley_tests(drama . agley_game)
agley_python_tests(plot test_*.py agley)
