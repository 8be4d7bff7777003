agley_python_tests(install test_install.py agley)
set_property(TEST install APPEND PROPERTY ENVIRONMENT AGLEY_TEST_CMAKE=${CMAKE_COMMAND})

agley_python_tests(compose test_compose.py agley)
# Not from the path, where Debian 12 has version 1.
find_program(AGLEY_COMPOSE docker-compose NO_DEFAULT_PATH
             PATHS ${PROJECT_SOURCE_DIR}/.tools/bin /usr/libexec/docker/cli-plugins)
set_property(TEST compose APPEND PROPERTY ENVIRONMENT AGLEY_TEST_COMPOSE=${AGLEY_COMPOSE})
if(NOT AGLEY_COMPOSE)
  message(WARNING "There is no docker-compose, so the compose files are not checked. See scripts/install.")
  set_tests_properties(compose PROPERTIES DISABLED ON)
endif()
