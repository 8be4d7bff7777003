find_package(CLI11 REQUIRED)
find_package(prometheus-cpp REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)

agley_library(store store agley_protocol SQLite::SQLite3)
agley_library(server "net;dispatch;transport" agley_protocol Boost::headers fmt::fmt nlohmann_json::nlohmann_json
              prometheus-cpp::core spdlog::spdlog Threads::Threads)
target_link_libraries(agley_server PRIVATE agley_page)
target_compile_definitions(agley_server PRIVATE AGLEY_VERSION="${PROJECT_VERSION}")

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(agley ${commands})
target_link_libraries(agley PRIVATE agley_server agley_store CLI11::CLI11)
set_target_properties(agley PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
agley_warnings(agley)

# Their time goes on system calls. Not -O0, since the linker may give the planner their copies of shared templates.
agley_optimise_less(agley_store 1)
agley_optimise_less(agley_server 1)
agley_optimise_less(agley 1)
