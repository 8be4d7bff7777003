# The page's files as a library of their own, so that an edit to the page compiles nothing else.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.html *.css *.js *.svg)
list(JOIN files "," names)
set(script ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake)
set(source ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
add_custom_command(OUTPUT ${source} DEPENDS ${files} ${script} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DFILES=${names} -DOUTPUT=${source}
                           -P ${script})

add_library(agley_page STATIC ${source})
target_include_directories(agley_page PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(agley_page PROPERTIES UNITY_BUILD OFF)
