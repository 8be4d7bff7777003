extends "scenario.gd"
# Schemes, languages, and news of a world's files.

const WALK := "(walk hero cottages market)"
const TO_THE_INN := [
	"(walk hero home gate)", "(walk hero gate ford)", "(walk hero ford bridge)", "(walk hero bridge inn)",
]


func schemes() -> void:
	var session := await client.open_session_async("downs", {"seed": 1})
	await session.report_state_async({}, {"variety": 1, "fair": true, "suspense": true})
	var described := await session.describe_async()
	expect([described.variety, described.fair, described.suspense], [1.0, true, true])
	var told := await session.commit_async(TO_THE_INN, STORY_ONLY)
	expect([told.story.scheme.persisted, told.story.fair, told.story.ways_out > 0], [false, true, true])
	var warned := false
	for step in told.story.steps:
		warned = warned or step.foreshadowing
		await session.report_async(step.action)
	await session.rewind_async(session.state.rewind_due)
	var way_out := []
	for step in told.story.way_out:
		way_out.append(step.action)
	var menu := await session.actions_async(way_out)
	expect([warned, menu.reaches_goal], [true, true])
	finish()


func watching() -> void:
	var before := await client.watch_async()
	var waiting := client.send("watch", {"after": before.done.revision})
	await client.list_worlds_async()
	expect(waiting.is_finished(), false)
	client.get_world("goblin").send("reload")
	var after: AgleyAPI.ApiWatch = await waiting.wait_async(AgleyAPI.ApiWatch.new())
	expect([after.worlds[0].world, after.worlds[0].broken], ["goblin", false])
	expect(after.done.revision == before.done.revision, false)
	finish()


func languages() -> void:
	TranslationServer.set_locale("de_AT")
	client.follow_locale()
	var session := await client.open_session_async("cove", {"mode": "live"})
	var changed := await session.report_async(WALK)
	expect(["Markt" in changed.text, changed.predicted_goal.goal], [true, session.state.goal.goal])
	var listed := await client.list_sessions_async({"world": "cove"})
	expect(code_of(listed), "done")

	client.set_language("en")
	await session.rewind_async(1)
	changed = await session.report_async(WALK)
	var described := await session.describe_async()
	expect([changed.text, described.languages], ["You walk to the market.", ["en", "de"]])
	finish()
