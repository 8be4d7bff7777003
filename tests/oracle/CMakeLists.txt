file(GLOB oracle_sources CONFIGURE_DEPENDS *.cpp)
add_library(agley_oracle STATIC ${oracle_sources})
target_link_libraries(agley_oracle PUBLIC agley_pddl)
agley_warnings(agley_oracle)
if(NOT MSVC)
  # It searches hundreds of worlds by brute force, in every kind of build.
  target_compile_options(agley_oracle PRIVATE -O1)
endif()

agley_tests(oracle self agley_oracle)
add_subdirectory(tool)
