class_name AgleyRequest
extends "../core/request.gd"
## A request on its way. Listen to its events, await its result, or call [code]cancel()[/code].

## Each event before the last, whole, as it arrives.
signal received_event(event: AgleyEvent)


func _init(type: String, field_sets: Array) -> void:
	super(type, field_sets)


## The whole reply. Pass a new instance of a class of [AgleyAPI] to have that filled.
func wait_async(result: AgleyResult = null) -> AgleyResult:
	if result == null:
		result = AgleyResult.new()
	if not is_finished():
		await finished
	for event in reply:
		result.take(AgleyAPI.parse(event))
	return result


func _deliver(event: Dictionary) -> void:
	received_event.emit(AgleyAPI.parse(event))
