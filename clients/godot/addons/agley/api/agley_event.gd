class_name AgleyEvent
extends RefCounted
## One event from the server. A subclass declares the fields that it wants as typed variables, and gets them by name.

var type: String
## The whole event, including any fields that have no variable. Whole numbers are integers.
var data: Dictionary


## Fills the variables. One whose field is null or missing keeps its default.
func read(event: Dictionary) -> void:
	for key in event:
		var current: Variant = get(key)
		if current is float and event[key] is int:
			set(key, float(event[key]))
		if typeof(current) != typeof(event[key]):
			continue
		if current is Array:
			current.assign(event[key])  # set() refuses an untyped array for a typed one
		else:
			set(key, event[key])
	data = event


func _to_string() -> String:
	return str(data)
