agley_tests(game . agley_game agley_oracle)
agley_python_tests(world_schemas test_*.py game_tests)
