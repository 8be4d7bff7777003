extends Control
## A whole game in any world: make a plan, watch its story unfold, and try again until the game is over.

@export var url := "tcp://127.0.0.1:7701"
@export var world := "goblin"
@export var seconds_a_step := 0.6

var _session: AgleySession
var _plan: Array[String] = []

@onready var _story: RichTextLabel = $Columns/Story
@onready var _choices: VBoxContainer = $Columns/Menu/Choices


func _ready() -> void:
	var client := Agley.create_client(url)
	client.follow_locale()
	client.reconnecting.connect(_on_reconnecting)
	_session = await client.open_session_async(world)
	if _session.is_exception():
		_say(str(_session.get_exception()))
		return
	_session.received_changed.connect(_on_changed)
	var description := await _session.describe_async()
	_say("Your goal: %s" % description.goal.get("text", "none"))
	_offer_actions()


func _offer_actions() -> void:
	_clear_choices()
	var menu := await _session.actions_async(_plan)
	if menu.is_exception():
		_say(str(menu.get_exception()))
	if menu.reaches_goal:
		_add_choice("Go!").pressed.connect(_play_plan)
	for choice in menu.actions:
		_add_choice(choice.text).pressed.connect(_extend_plan.bind(choice))
	_add_choice("Start the plan again").pressed.connect(_forget_plan)


func _extend_plan(choice: Dictionary) -> void:
	_plan.append(choice.action)
	_say("%d. %s" % [_plan.size(), choice.text])
	_offer_actions()


func _forget_plan() -> void:
	_plan.clear()
	_say("\nMake a new plan.")
	_offer_actions()


func _play_plan() -> void:
	_clear_choices()
	var committed := await _session.commit_async(_plan)
	if committed.is_exception():
		_say(str(committed.get_exception()))
	for step in committed.story.steps:
		await _show(step)
		await _session.report_async(step.action)
	if _session.state.rewind_due > 0:
		await _session.rewind_async(_session.state.rewind_due)
		if committed.story.scheme.has("text") and committed.story.ways_out != 0:
			_say(committed.story.scheme.text + " That has not changed.")
	if _session.state.status == "playing":
		_forget_plan()
	else:
		_say("You have %s, with a score of %d." % [_session.state.status, _session.state.score])


# A real game would animate step.name with step.args here.
func _show(step: AgleyAPI.ApiStep) -> void:
	_say(step.text)
	for reason in step.reasons:
		_say("    " + reason.text)
	var seconds := seconds_a_step
	if step.foreshadowing:
		_say("    Something is afoot.")
		seconds *= 3
	await get_tree().create_timer(seconds).timeout


func _on_changed(changed: AgleyAPI.ApiChanged) -> void:
	if changed.outcome.has("text"):
		_say(changed.outcome.text)
	for achievement in changed.earned:
		_say("Achievement: " + achievement.title)


func _on_reconnecting(reason: AgleyException) -> void:
	_say("(Reconnecting. %s)" % reason.message)


func _add_choice(label: String) -> Button:
	var button := Button.new()
	button.text = label
	_choices.add_child(button)
	return button


func _clear_choices() -> void:
	for button in _choices.get_children():
		button.hide()
		button.queue_free()


func _say(line: String) -> void:
	_story.add_text(line + "\n")
