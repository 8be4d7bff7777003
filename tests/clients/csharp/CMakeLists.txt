find_program(AGLEY_NODE NAMES node nodejs REQUIRED)

agley_python_tests(csharp test_client.py agley)
agley_python_tests(unity_package test_package.py agley)
add_test(NAME unity_webgl WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND ${AGLEY_NODE} --test jslib.test.js)
set_tests_properties(unity_webgl PROPERTIES ENVIRONMENT AGLEY_TEST_PROGRAM=$<TARGET_FILE:agley>)
set_tests_properties(csharp unity_package unity_webgl PROPERTIES LABELS clients)

find_program(AGLEY_DOTNET dotnet PATHS ${PROJECT_SOURCE_DIR}/.tools/lib/dotnet)
if(NOT AGLEY_DOTNET)
  message(WARNING "There is no .NET SDK, so the C# client is not tested. See scripts/install.")
  set_tests_properties(csharp PROPERTIES DISABLED ON)
endif()
