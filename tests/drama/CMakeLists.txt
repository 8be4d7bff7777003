agley_tests(drama . agley_drama)
agley_python_tests(plot test_*.py agley)
