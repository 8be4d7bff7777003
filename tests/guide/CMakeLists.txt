agley_tests(guide . agley_game)
agley_python_tests(guide_sessions test_*.py agley)
