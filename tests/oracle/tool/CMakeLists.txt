add_executable(validate_story validate_story.cpp)
target_link_libraries(validate_story PRIVATE agley_oracle agley_world nlohmann_json::nlohmann_json)
set_target_properties(validate_story PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/oracle)
agley_warnings(validate_story)
agley_optimise_less(validate_story 0)

agley_python_tests(validate_story test_*.py validate_story)
