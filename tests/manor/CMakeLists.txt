agley_python_tests(manor test_*.py agley)
