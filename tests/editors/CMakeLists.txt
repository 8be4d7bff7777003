agley_python_tests(language_server test_*.py agley)

find_program(AGLEY_NODE NAMES node nodejs REQUIRED)
add_test(NAME vscode WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND ${AGLEY_NODE} --test vscode.test.js)
set_tests_properties(vscode PROPERTIES ENVIRONMENT AGLEY_TEST_PROGRAM=$<TARGET_FILE:agley>)
