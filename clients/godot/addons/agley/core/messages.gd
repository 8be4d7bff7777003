# Events as the core passes them round: dictionaries, as the protocol has them.

const Platform = preload("../platform.gd")

const LARGEST_EXACT_FLOAT = 9007199254740992.0


# Null for anything that is not an event.
static func read(text: String):
	var event = Platform.decode(text)
	if typeof(event) != TYPE_DICTIONARY or typeof(event.get("type")) != TYPE_STRING:
		return null
	return _with_integers(event)


# An error that the client found itself, in the shape of the server's.
static func error(code: String, message: String) -> Dictionary:
	return {"type": "error", "code": code, "where": "", "message": message}


static func is_last(event: Dictionary) -> bool:
	return event.type == "done" or event.type == "error"


# Godot reads every number as a float, and 3.0 is not 3 to `match`, `in` or a dictionary.
static func _with_integers(value):
	match typeof(value):
		TYPE_DICTIONARY:
			for key in value.keys():
				value[key] = _with_integers(value[key])
		TYPE_ARRAY:
			for index in range(value.size()):
				value[index] = _with_integers(value[index])
		TYPE_NIL, TYPE_BOOL, TYPE_STRING:
			pass
		_:
			if value == floor(value) and abs(value) <= LARGEST_EXACT_FLOAT:
				return int(value)
	return value
