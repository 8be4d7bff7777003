# What `cmake --install` and `cpack` deliver. docs/shipping.md describes it.

# server/cli/examples.cpp finds the worlds from the program, so these two places are fixed within the prefix.
install(TARGETS agley RUNTIME DESTINATION bin)
install(DIRECTORY domains/ DESTINATION share/agley/worlds)
install(DIRECTORY protocol/schema/ DESTINATION share/agley/schemas)
install(DIRECTORY docs/ DESTINATION share/doc/agley/manual)
install(FILES LICENSE DESTINATION share/doc/agley RENAME copyright)

set(CPACK_GENERATOR ZIP)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # On request, the libraries that a player's machine may lack. RPATH, unlike RUNPATH, also finds those that they need.
  # It is set when linking, or CMake would save room for it with empty entries, which mean the current folder.
  target_link_options(agley PRIVATE LINKER:--disable-new-dtags)
  set_target_properties(agley PROPERTIES INSTALL_RPATH $ORIGIN/../lib/agley INSTALL_RPATH_USE_LINK_PATH ON
                                         BUILD_WITH_INSTALL_RPATH ON)
  install(CODE [[
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "$<TARGET_FILE:agley>" RESOLVED_DEPENDENCIES_VAR libraries
         PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so")
    file(INSTALL ${libraries} DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/agley" FOLLOW_SYMLINK_CHAIN)
  ]] COMPONENT libraries EXCLUDE_FROM_ALL)

  set(CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The agley developers")
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_PACKAGE_DESCRIPTION "A game sends the player's intended plan. agley finds the best story in which the
other characters thwart it for reasons of their own.")
endif()

include(CPack)
