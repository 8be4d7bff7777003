extends Control
## A game in real time. The village goes about its day whether you press anything or not.

signal chose

const VillageMap := preload("village_map.gd")

@export var url := "tcp://127.0.0.1:7701"
@export var seconds_a_turn := 1.5

var _session: AgleySession
var _menu := []
var _chosen := ""

@onready var _map: VillageMap = $Map
@onready var _heading: Label = $Side/Heading
@onready var _choices: VBoxContainer = $Side/Choices
@onready var _story: RichTextLabel = $Side/Story


func _ready() -> void:
	_session = await Agley.create_client(url).open_session_async("cove", {"mode": "live"})
	if _session.is_exception():
		_say(str(_session.get_exception()))
		return
	_session.received_changed.connect(_on_changed)
	_session.change_failed.connect(_on_change_failed)
	var world := await _session.describe_async()
	_map.seconds_a_turn = seconds_a_turn
	_map.populate(world)
	_say(_session.state.chapter.text)
	while _session.state.status == "playing":
		await _play_turn()
		if _session.state.rewind_due > 0:
			await _rewind()
	_show_menu([])


func _play_turn() -> void:
	var action := _chosen if _chosen in _menu else ""  # the others may have moved since the click
	_chosen = ""
	var turn: AgleyAPI.ApiChanged
	if action == "":
		turn = await _session.tick_async()
	else:
		turn = await _session.report_async(action)
	await _read_menu()

	var shown := []
	for step in turn.story.steps:
		if step.name == "walk":
			_map.send(step.args.who, step.args.to)
		if step.witnessed:
			_say(step.text)
		shown.append(step.action)
	await get_tree().create_timer(seconds_a_turn).timeout
	if shown.size() > 0:
		await _session.report_all_async(shown)
		await _read_menu()


func _rewind() -> void:
	await _session.rewind_async(_session.state.rewind_due)
	_say("Time runs back, and waits for you to do something else.")
	await _read_menu()
	await chose


func _read_menu() -> void:
	var menu := await _session.actions_async()
	_show_menu(menu.actions)


# The buttons stay while the choices do, or a turn could end between a press and its release.
func _show_menu(choices: Array) -> void:
	var actions := []
	for choice in choices:
		actions.append(choice.action)
	if actions == _menu:
		return
	_menu = actions
	for old in _choices.get_children():
		old.hide()
		old.queue_free()
	for choice in choices:
		var button := Button.new()
		button.text = choice.text
		button.pressed.connect(_choose.bind(choice.action))
		_choices.add_child(button)


func _choose(action: String) -> void:
	_chosen = action
	chose.emit()


func _on_changed(changed: AgleyAPI.ApiChanged) -> void:
	_map.follow(changed.add)
	_say(changed.text)
	for happening in changed.happened:
		_say(happening.text)
	_say(changed.chapter.get("text", ""))
	_say(changed.outcome.get("text", ""))
	var light := "night" if _session.holds("(night)") else "day"
	_heading.text = "Turn %d, %s. %s" % [changed.clock, light, _session.state.goal.text]


func _on_change_failed(_change: Dictionary, reason: AgleyException) -> void:
	_say(reason.message)


func _say(line: String) -> void:
	if line != "":
		_story.add_text(line + "\n")
