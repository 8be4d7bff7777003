extends "scenario.gd"
# A world that moves by itself, and characters who can be mistaken.

const BAKERS_WALK := "(walk baker cottages market)"


func requests() -> void:
	await _turns()
	await _goals_and_edits()
	await _beliefs()
	finish()


func _turns() -> void:
	var session := await client.open_session_async("cove", {"mode": "live"})
	var turn := await session.tick_async()
	expect([turn.clock, BAKERS_WALK in _actions_of(turn.story.steps)], [1, true])
	turn = await session.report_failed_async(BAKERS_WALK)
	var offered := _actions_of(turn.story.steps)
	expect([turn.failed, BAKERS_WALK in offered], [true, false])
	turn = await session.report_all_async(offered)
	expect(_actions_of(turn.actions), offered)
	turn = await session.tick_async({"apply_unseen": true})
	expect(turn.applied.size() > 0, true)
	while turn.happened.size() == 0:
		turn = await session.tick_async()
	expect([session.state.clock, _actions_of(turn.happened)], [8, ["(nightfall)"]])
	await expect_in_step(session)


func _goals_and_edits() -> void:
	var session := await client.open_session_async("cove", {"players": ["hero", "Wenna"]})
	expect([session.state.chapter.title, session.state.players], ["The Landing", ["hero", "Wenna"]])
	var visitor := {"tam": {"type": "villager", "name": "Old Tam"}}
	var edit := {"objects": visitor, "set": ["(at hero cove)", "(at tam inn)"], "effects": ["(laden hero)"]}
	var changed := await session.report_state_async(edit)
	expect([changed.chapter.number, session.holds("(at hero cottages)")], [2, false])
	changed = await session.report_async("(walk tam inn quay)")
	expect([changed.text, session.state.goal.goal], ["Old Tam walks to the quay.", "(paid hero)"])
	await session.rewind_async(2)
	expect(session.state.chapter.number, 1)

	await session.report_goal_async("(at Wenna quay)")
	await session.report_heading_async("(at hero inn)", {"max_cast": 1})
	var status := await session.status_async()
	expect([status.goal.goal, status.heading], ["(at Wenna quay)", "(at hero inn)"])
	await session.commit_async(["(walk Wenna cottages market)", "(walk Wenna market quay)"], STORY_ONLY)
	changed = await session.report_async("(walk Wenna cottages church)")
	expect(changed.stale, true)


func _beliefs() -> void:
	var mistake := "(= (location thief) mill)"
	var session := await client.open_session_async("alibi", {"mode": "live"})
	var seen := await session.describe_async({"believers": ["guard"]})
	expect([mistake in seen.facts, session.holds(mistake), seen.knowledge], [true, false, "witnessed"])
	var turn := await session.tick_async()
	expect(turn.story.steps[0].reasons[0].mistaken, [mistake])


func demo_scene() -> void:
	var demo: Control = load("res://demo/cove.tscn").instantiate()
	demo.url = setting("url")
	demo.seconds_a_turn = 0.002
	add_child(demo)
	await _arrival(demo, "fisherman", "cove")
	await _arrival(demo, "fisherman", "inn")
	await _arrival(demo, "hero", "cottages")
	for button in demo.get_node("Side/Choices").get_children():
		if button.visible and button.text == "Walk to the church":
			button.pressed.emit()
	await _arrival(demo, "hero", "church")
	print(demo.get_node("Side/Story").text)
	finish()


func _arrival(demo: Control, who: String, place: String) -> void:
	var map := demo.get_node("Map")
	while true:
		await get_tree().process_frame
		if map.has_node(who) and Rect2(map.PLACES[place], Vector2(20, 150)).has_point(map.get_node(who).position):
			return


func _actions_of(steps: Array) -> Array:
	var actions := []
	for step in steps:
		actions.append(step.action)
	return actions
