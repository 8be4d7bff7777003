find_package(GTest REQUIRED)

add_subdirectory(oracle)
agley_tests(pddl pddl agley_pddl)
agley_tests(world world agley_world agley_oracle)
add_subdirectory(fuzz)
add_subdirectory(server)
add_subdirectory(docs)
