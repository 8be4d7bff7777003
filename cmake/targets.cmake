# Build settings, and the one way to declare a library or its tests.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# In a unity build, g++ takes every source file for a header.
add_compile_options($<$<AND:$<BOOL:${CMAKE_UNITY_BUILD}>,$<CXX_COMPILER_ID:GNU>>:-Wno-subobject-linkage>)

if(AGLEY_SANITIZE)
  add_compile_options(-fsanitize=${AGLEY_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${AGLEY_SANITIZE})
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>) # Asio's fences, which stand beside its locks
endif()

# Lowers the release build's optimisation, for code where it would take far longer than it could ever save.
function(agley_optimise_less target level)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
  endif()
endfunction()

function(agley_warnings target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                             -Wno-missing-field-initializers $<$<BOOL:${AGLEY_WERROR}>:-Werror>)
    # When it optimises, g++ raises these falsely inside std::string and Boost's small_vector.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-stringop-overread>")
  endif()
endfunction()

# agley_library(NAME FOLDERS DEPENDENCY... [REGISTERS] [EXCEPT REGEX]) makes agley_NAME from the sources in FOLDERS.
# With REGISTERS, a program gets all of its files, also those that nothing refers to: see planner/registration.hpp.
# Where AGLEY_SHARED_TARGET names a library, the sources are added to that instead.
function(agley_library name folders)
  cmake_parse_arguments(PARSE_ARGV 2 option REGISTERS EXCEPT "")
  set(ARGN ${option_UNPARSED_ARGUMENTS})
  list(TRANSFORM folders APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})
  if(option_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${option_EXCEPT})
  endif()
  if(AGLEY_SHARED_TARGET AND TARGET ${AGLEY_SHARED_TARGET})
    add_library(agley_${name} ALIAS ${AGLEY_SHARED_TARGET})
    target_sources(${AGLEY_SHARED_TARGET} PRIVATE ${sources})
    list(FILTER ARGN EXCLUDE REGEX ^agley_)
    target_link_libraries(${AGLEY_SHARED_TARGET} PUBLIC ${ARGN})
    set(target ${AGLEY_SHARED_TARGET})
  else()
    set(target agley_${name})
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} PUBLIC ${ARGN})
    agley_warnings(${target})
  endif()
  if(option_REGISTERS)
    set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
    target_sources(${target} INTERFACE $<${is_program}:$<TARGET_OBJECTS:${target}>>)
  endif()
endfunction()

# agley_embed(NAME FOLDER PATTERN...) makes agley_NAME, which defines the function NAME of planner/embedded.hpp. It is a
# library of its own, so that an edit to one of the files compiles nothing else.
function(agley_embed name folder)
  get_filename_component(folder ${folder} ABSOLUTE)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
  list(JOIN files "," names)
  list(TRANSFORM files PREPEND ${folder}/)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}_files.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${files} ${script} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DFILES=${names} -DFUNCTION=${name} -DOUTPUT=${source}
                             -P ${script})
  add_library(agley_${name} STATIC ${source})
  target_include_directories(agley_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(agley_${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

# agley_tests(NAME FOLDER DEPENDENCY...) makes NAME_tests from the sources in FOLDER.
function(agley_tests name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE GTest::gmock_main ${ARGN})
  target_compile_definitions(${name}_tests PRIVATE AGLEY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  agley_optimise_less(${name}_tests 0)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()

# agley_python_tests(NAME PATTERN PROGRAM) runs this folder's unittest files against the executable target PROGRAM.
function(agley_python_tests name pattern program)
  set(Python3_ROOT_DIR /usr) # before any other on the path, since the system's packages are installed for this one
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND Python3::Interpreter -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p ${pattern})
  set(environment AGLEY_TEST_PROGRAM=$<TARGET_FILE:${program}> AGLEY_TEST_SANITIZERS=${AGLEY_SANITIZE})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
  add_custom_target(${name}_tests DEPENDS ${program})
endfunction()
