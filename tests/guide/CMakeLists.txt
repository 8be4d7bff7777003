agley_python_tests(guide_sessions test_*.py agley)
