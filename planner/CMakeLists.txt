# Instrumenting the same templates again for each layer would double the time of a sanitizer's build.
if(AGLEY_SANITIZE AND CMAKE_UNITY_BUILD)
  set(AGLEY_SHARED_TARGET agley_pddl)
endif()

# Each library links only those above it, so a dependency that points the wrong way fails to link.
agley_library(pddl pddl Boost::headers fmt::fmt utf8proc::utf8proc)
agley_embed(library ../library *.pddl *.json)
target_link_libraries(agley_pddl PRIVATE agley_library)
agley_library(sabre sabre agley_pddl)
agley_library(json json agley_pddl)
# Boost.JSON is compiled into json/parser.cpp, so there is no library to link.
target_compile_definitions(Boost::headers INTERFACE BOOST_JSON_NO_LIB BOOST_CONTAINER_NO_LIB)
agley_library(world world agley_pddl)
agley_library(text text agley_json agley_world ICU::i18n ICU::uc ICU::data)
agley_library(task task agley_world)
agley_library(search search agley_task)
agley_library(story story agley_search)
agley_library(play play agley_story agley_text Threads::Threads)
agley_library(analysis analysis agley_play)
# A system's wire/ and cli/ are built above the protocol and with the program.
agley_library(systems systems agley_analysis REGISTERS EXCEPT "/systems/[^/]+/(wire|cli)/")
