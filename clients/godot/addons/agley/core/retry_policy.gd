# How patient a client is. docs/godot.md describes each setting.

var max_retries: int = 8
var first_delay_ms: int = 200
var max_delay_ms: int = 5000
var connect_timeout_ms: int = 10000
var silence_timeout_ms: int = 45000

# Its own, since a game may have seeded the global one.
var _random = RandomNumberGenerator.new()


func _init() -> void:
	_random.randomize()


# The wait doubles with each failure. Jitter keeps the players of a restarted server from all returning at once.
func delay_ms(failures: int) -> int:
	var longest = min(first_delay_ms * pow(2.0, failures - 1), max_delay_ms)
	return int(longest * _random.randf_range(0.5, 1.0))
