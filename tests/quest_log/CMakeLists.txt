agley_python_tests(quest_log test_*.py agley)
