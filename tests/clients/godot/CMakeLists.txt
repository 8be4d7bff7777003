agley_python_tests(godot test_*.py agley)
set_tests_properties(godot PROPERTIES LABELS clients)
