add_subdirectory(csharp)
add_subdirectory(godot)
add_subdirectory(ink)

agley_python_tests(client_coverage test_coverage.py agley)
set_tests_properties(client_coverage PROPERTIES LABELS clients)
