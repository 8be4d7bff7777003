agley_python_tests(library test_*.py agley)
