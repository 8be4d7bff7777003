cmake_minimum_required(VERSION 3.22)
project(agley VERSION 0.1.0 DESCRIPTION "A narrative planning server for games" LANGUAGES CXX)

option(AGLEY_TESTS "Build the tests and the benchmarks" ON)
option(AGLEY_WERROR "Treat warnings in the source as errors" OFF)
find_package(PostgreSQL QUIET)
option(AGLEY_POSTGRESQL "Let sessions be kept in PostgreSQL, which needs libpq" ${PostgreSQL_FOUND})
set(AGLEY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/targets.cmake)
include(cmake/platforms.cmake)

find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  # It has moved fmt::format and fmt::join out of the headers that had them in version 9.
  target_precompile_headers(fmt::fmt INTERFACE <fmt/ranges.h>)
endif()
find_package(Threads REQUIRED)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(utf8proc REQUIRED)
find_package(ICU 63 REQUIRED COMPONENTS i18n uc data)

add_subdirectory(planner)
add_subdirectory(protocol)
add_subdirectory(clients/web)
add_subdirectory(server)
agley_use_utf8(agley)
include(cmake/install.cmake)

if(AGLEY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
