# Runs `agley serve` on free ports. The server watches this process, so it ends even if the game crashes.

const Messages = preload("messages.gd")
const Platform = preload("../platform.gd")

# The server reads these, but the game's are not meant for it. Godot cannot list the environment.
const SERVER_VARIABLES = [
	"AGLEY_ALLOW_ORIGIN", "AGLEY_DESIGNER_TOKEN", "AGLEY_HOST", "AGLEY_HTTP_PORT", "AGLEY_IDLE_TIMEOUT",
	"AGLEY_LOG_LEVEL", "AGLEY_MAX_BURST", "AGLEY_MAX_CLIENT_CONNECTIONS", "AGLEY_MAX_CONNECTIONS",
	"AGLEY_MAX_IN_FLIGHT", "AGLEY_MAX_MS", "AGLEY_MAX_NODES", "AGLEY_MAX_PLAYER_MS", "AGLEY_MAX_QUEUED",
	"AGLEY_MAX_RATE", "AGLEY_MAX_SESSIONS", "AGLEY_MAX_STORE_CONNECTIONS", "AGLEY_MAX_UNSENT_BYTES",
	"AGLEY_PARENT_PID", "AGLEY_READY_FILE", "AGLEY_READ_TIMEOUT", "AGLEY_STOP_TIMEOUT", "AGLEY_STORE", "AGLEY_TCP_PORT",
	"AGLEY_TOKEN", "AGLEY_TRUST_PROXY", "AGLEY_WATCH", "AGLEY_WEB", "AGLEY_WORKERS", "AGLEY_WORLDS",
]

var pid: int = -1

var _command: String
var _ready_file: String
var _deadline_ms: int


func start(program: String, arguments: Array, timeout_ms: int) -> void:
	stop()
	var unique = "%d-%d" % [OS.get_process_id(), get_instance_id()]
	_ready_file = ProjectSettings.globalize_path("user://agley-ready-%s.json" % unique)
	Platform.take_file(_ready_file)
	var path = ProjectSettings.globalize_path(program)
	var words = ["serve"]
	for argument in arguments:
		words.append(ProjectSettings.globalize_path(str(argument)))
	for flag in ["--http-port", "--tcp-port"]:
		if not _has_flag(words, flag):
			words += [flag, "0"]
	words += ["--parent-pid", str(OS.get_process_id()), "--ready-file", _ready_file]
	_command = "%s %s" % [path, words]
	_deadline_ms = Platform.now_ms() + timeout_ms
	pid = Platform.start_process(path, words, SERVER_VARIABLES)


# The `ready` event, an error, or null while the server is still starting.
func poll():
	var line = Platform.take_file(_ready_file)
	if line != "":
		return Messages.read(line)
	if not is_running():
		return _failure("ended before it was ready; run it in a terminal to see why")
	if Platform.now_ms() > _deadline_ms:
		stop()
		return _failure("was not ready in time")
	return null


func is_running() -> bool:
	# The system may give the id of a process that has ended to another, which stop() must never kill.
	if pid > 0 and not Platform.is_running(pid):
		pid = -1
	return pid > 0


# Loses nothing, since the server answers a change only once it is on disk.
func stop() -> void:
	if is_running():
		OS.kill(pid)
	pid = -1


func _has_flag(words: Array, flag: String) -> bool:
	for word in words:
		if word == flag or word.begins_with(flag + "="):
			return true
	return false


func _failure(what: String) -> Dictionary:
	return Messages.error("start_failed", "%s %s" % [_command, what])
