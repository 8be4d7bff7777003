agley_python_tests(live test_*.py agley)
