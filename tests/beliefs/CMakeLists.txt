agley_python_tests(beliefs test_*.py agley)
