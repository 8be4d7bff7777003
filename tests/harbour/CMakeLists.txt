agley_python_tests(harbour test_*.py agley)
