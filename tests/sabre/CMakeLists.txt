agley_python_tests(sabre test_*.py agley)
