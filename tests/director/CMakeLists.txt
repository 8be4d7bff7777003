agley_python_tests(director test_*.py agley)
