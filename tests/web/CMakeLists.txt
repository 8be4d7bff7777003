find_program(AGLEY_NODE NAMES node nodejs REQUIRED)

add_test(NAME page_logic WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
         COMMAND ${AGLEY_NODE} --test chronicle.test.js draft.test.js menus.test.js sightings.test.js systems.test.js
                 world.test.js)
add_test(NAME page WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND ${AGLEY_NODE} --test browser.js)
add_test(NAME page_firefox WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND ${AGLEY_NODE} --test firefox.test.js)
set_tests_properties(page page_firefox PROPERTIES ENVIRONMENT AGLEY_TEST_PROGRAM=$<TARGET_FILE:agley>)

agley_python_tests(play_command test_*.py agley)
