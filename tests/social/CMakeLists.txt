agley_python_tests(social_sessions test_*.py agley)
