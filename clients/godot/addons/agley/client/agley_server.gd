class_name AgleyServer
extends Node
## An agley server that runs as a child of the game, on free ports. It ends with the game, or when this node is freed.

signal _settled(event: Dictionary)

const ChildProcess := preload("../core/child_process.gd")

## What to give a client, once the server has started.
var url: String
## For the playtest page, curl and WebSockets.
var http_port: int
var start_timeout_ms := 30000

var _child := ChildProcess.new()
var _starting := false


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	if not _starting:
		return
	var event: Variant = _child.poll()
	if event != null:
		_starting = false
		_settled.emit(event)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		stop()
		_process(0.0)  # tells whoever still awaits the start


## [param arguments] are flags of [code]agley serve[/code], such as [code]["--worlds", "res://worlds"][/code].
func start_async(program: String, arguments: Array = []) -> AgleyResult:
	_child.start(program, arguments, start_timeout_ms)
	_starting = true
	var event: Dictionary = await _settled
	var result := AgleyResult.new()
	result.take(AgleyAPI.parse(event))
	if not result.is_exception():
		url = "tcp://127.0.0.1:%d" % event.tcp_port
		http_port = event.http_port
	return result


func is_running() -> bool:
	return _child.is_running()


func stop() -> void:
	_child.stop()
