agley_python_tests(translation test_*.py agley)
