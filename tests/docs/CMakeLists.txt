agley_python_tests(docs test_*.py agley)
