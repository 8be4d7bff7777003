agley_python_tests(sessions test_*.py agley)
