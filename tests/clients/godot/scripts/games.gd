extends "scenario.gd"
# Whole games, as a developer would write them.

var _changes := []


# The goblin dies at the junction, the server is killed while reports are under way, and then he gets home.
func across_a_restart() -> void:
	get_tree().paused = true
	var session := await client.open_session_async("goblin", {"seed": 1})
	session.received_changed.connect(_on_changed)
	var committed := await session.commit_async(ERRAND, STORY_ONLY)
	expect([committed.score, committed.story.outcome], [11, "thwarted"])
	for step in committed.story.steps:
		session.report_async(step.action)
	var died := await session.status_async()
	expect([died.status, died.seq], ["died", committed.story.steps.size() + 1])
	await session.rewind_async(session.state.rewind_due)
	await session.report_state_async({"remove": ["(alive bandit)"]})
	committed = await session.commit_async([ERRAND[8], ERRAND[9], ERRAND[10]], STORY_ONLY)
	expect(committed.story.outcome, "unopposed")
	for step in committed.story.steps:
		await session.report_async(step.action)
	expect([session.state.status, session.holds("(AT Goblin tower)")], ["won", true])
	expect(_changes, range(1, session.state.seq + 1))
	expect([connection[1], connection.back()], ["reconnecting", "connected"])
	await expect_in_step(session)
	var resumed := await new_client(setting("url")).resume_session_async(session.id)
	expect([resumed.state.status, resumed.state.score], ["won", session.state.score])
	finish()


func _on_changed(changed: AgleyAPI.ApiChanged) -> void:
	_changes.append(changed.seq)
	if changed.seq == 4 and setting("pid") != "":
		OS.execute("kill", ["-KILL", setting("pid")])


func first_story() -> void:
	var label := Label.new()
	label.set_script(load("res://demo/first_story.gd"))
	add_child(label)
	while label.text == "":
		await get_tree().process_frame
	print(label.text)
	finish()


func demo_scene() -> void:
	var demo: Control = load("res://demo/errand.tscn").instantiate()
	demo.url = setting("url")
	demo.seconds_a_step = 0.0
	add_child(demo)
	var menu := await client.get_world("goblin").actions_async(ERRAND)
	for order in menu.plan:
		await _press(demo, order.text)
	await _press(demo, "Go!")
	await _press(demo, "Walk to the bridge")
	print(demo.get_node("Columns/Story").text)
	finish()


func _press(demo: Control, label: String) -> void:
	while true:
		await get_tree().process_frame
		for button in demo.get_node("Columns/Menu/Choices").get_children():
			if button.visible and button.text == label:
				button.pressed.emit()
				return


func child_process() -> void:
	var server := Agley.create_server()
	var started := await server.start_async(setting("program"), ["--worlds", "res://nowhere"])
	expect([code_of(started), server.is_running()], ["start_failed", false])
	expect(started.exception.message.find("--ready-file") >= 0, true)
	var arguments := ["--worlds", setting("worlds"), "--store", ":memory:", "--http-port", "0", "--tcp-port=0"]
	started = await server.start_async(setting("program"), arguments)
	var story := await new_client(server.url).get_world("goblin").story_async(ERRAND, STORY_ONLY)
	expect([code_of(started), story.outcome], ["done", "thwarted"])
	server.stop()
	var hello := await new_client(server.url).connect_async()
	expect([code_of(hello), server.is_running()], ["disconnected", false])
	# As if the game had crashed: nothing stops this one.
	started = await server.start_async(setting("program"), arguments)
	print("orphan %d" % server._child.pid)
	server._child.pid = -1
	finish()
