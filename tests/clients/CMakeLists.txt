add_subdirectory(godot)
