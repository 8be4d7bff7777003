add_subdirectory(csharp)
add_subdirectory(godot)
