agley_tests(quests . agley_game)
agley_python_tests(quest_generation test_*.py agley)
