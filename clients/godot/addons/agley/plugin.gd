@tool
extends EditorPlugin

const AUTOLOAD := "Agley"


func _enable_plugin() -> void:
	add_autoload_singleton(AUTOLOAD, "res://addons/agley/agley.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)
