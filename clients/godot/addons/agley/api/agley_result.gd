class_name AgleyResult
extends AgleyEvent
## A whole reply. A subclass also has the fields of the reply's main event. Check [method is_exception] first.

## Null if the request succeeded.
var exception: AgleyException
## Every event before the last, in order.
var events: Array[AgleyEvent] = []
## The fields of the [code]done[/code] event.
var done: Dictionary


func is_exception() -> bool:
	return exception != null


func get_exception() -> AgleyException:
	return exception


func was_cancelled() -> bool:
	return is_exception() and exception.code == "cancelled"


## The reply's events of one type.
func events_of(event_type: String) -> Array[AgleyEvent]:
	var found: Array[AgleyEvent] = []
	for event in events:
		if event.type == event_type:
			found.append(event)
	return found


## Takes the reply's next event.
func take(event: AgleyEvent) -> void:
	if event.type == "error":
		exception = AgleyException.new(event.data)
	elif event.type == "done":
		done = event.data
	else:
		events.append(event)
		if event.get_script() == get_script():
			read(event.data)
		else:
			_gather(event)


# For a subclass that sorts the reply's other events into variables.
func _gather(_event: AgleyEvent) -> void:
	pass


func _to_string() -> String:
	return str(exception) if is_exception() else str(events)
