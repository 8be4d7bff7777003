class_name AgleySession
extends AgleyWorld
## One playthrough. It numbers its changes, keeps them in order, and sends them again after a lost connection.
##
## The signals carry the events that answer changes, each once. An event of type T goes to [signal received_event] and
## to the signal [code]received_T[/code], so a new event needs only its signal declared here.

signal received_event(event: AgleyEvent)
signal received_changed(changed: AgleyAPI.ApiChanged)
signal received_step(step: AgleyAPI.ApiStep)
signal received_story(story: AgleyAPI.ApiStory)
signal received_quest(quest: AgleyAPI.ApiQuest)
signal received_quest_update(update: AgleyAPI.ApiQuestUpdate)
signal received_quest_progress(progress: AgleyAPI.ApiQuestProgress)
signal received_move(move: AgleySocial.ApiMove)
signal received_plot_revealed(revealed: AgleyPlot.ApiPlotRevealed)
signal received_plot_placed(placed: AgleyPlot.ApiPlotPlaced)
signal received_plot_removed(removed: AgleyPlot.ApiPlotRemoved)
signal received_plot_active(active: AgleyPlot.ApiPlotActive)
signal received_player_model(model: AgleyPlot.ApiPlayerModel)
signal received_choice(choice: AgleyGuide.ApiChoice)
signal received_plan_ended(ended: AgleyGuide.ApiPlanEnded)
signal received_violation(violation: AgleyGuide.ApiViolation)
signal received_guidance(guidance: AgleyGuide.ApiGuidance)
signal received_guide_policy(policy: AgleyGuide.ApiGuidePolicy)
## The whole state was read again, so anything in it may have changed.
signal received_session(session_state: AgleyAPI.ApiSessionState)
## A change ended with an error, awaited or not. [param change] has the fields of its request.
signal change_failed(change: Dictionary, reason: AgleyException)

const AgleyLedger := preload("../core/ledger.gd")

## Keep it to resume the session. Whoever has it can play the session.
var id: String
## The facts, score and status after the last change that was answered.
var state := AgleyAPI.ApiSessionState.new()
## The events of the reply that opened it, which came before any signal could be connected.
var opening_events: Array[AgleyEvent] = []
## Why the session could not be opened, or null.
var exception: AgleyException

var _ledger: AgleyLedger


func _init(dispatcher: AgleyDispatcher, opened: AgleyAPI.ApiSessionState) -> void:
	super(dispatcher, {"session": opened.session})
	id = opened.session
	opening_events = opened.events
	exception = opened.exception
	_ledger = AgleyLedger.new(id)
	_ledger.applied.connect(_on_applied)
	_ledger.failed.connect(_on_failed)
	if is_exception():
		_ledger.open_error = exception.data
	else:
		_ledger.apply(opened.data)


func is_exception() -> bool:
	return exception != null


func get_exception() -> AgleyException:
	return exception


## Whether the fact is in [member state], in any letter case.
func holds(fact: String) -> bool:
	return _ledger.holds(fact)


## Commits the player to a plan. The result's [code]story[/code] is what happens.
func commit_async(plan: Array, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("commit", {"plan": plan}, options).wait_async(AgleyAPI.ApiChanged.new())


## Reports a step that the game has shown, whoever took it.
func report_async(action: String, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("report", {"action": action}, options).wait_async(AgleyAPI.ApiChanged.new())


## Reports several steps as one change. All or none of them are taken.
func report_all_async(actions: Array, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("report", {"actions": actions}, options).wait_async(AgleyAPI.ApiChanged.new())


## Reports a step that the game could not carry out. Its agents find another way.
func report_failed_async(action: String, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	var fields := {"action": action, "failed": true}
	return await send_change("report", fields, options).wait_async(AgleyAPI.ApiChanged.new())


## Gives the player another goal.
func report_goal_async(goal: String, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("report", {"goal": goal}, options).wait_async(AgleyAPI.ApiChanged.new())


## Says what condition the player seems to be making for.
func report_heading_async(heading: String, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("report", {"heading": heading}, options).wait_async(AgleyAPI.ApiChanged.new())


## Says that a turn went by in which the player did nothing. The result's [code]story[/code] has what the others do.
func tick_async(options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("tick", {}, options).wait_async(AgleyAPI.ApiChanged.new())


## Overrules the server's facts, with [code]set[/code], [code]effects[/code], [code]add[/code], [code]remove[/code],
## [code]facts[/code], [code]objects[/code] or [code]remove_objects[/code].
func report_state_async(edit: Dictionary, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("report", {"state": edit}, options).wait_async(AgleyAPI.ApiChanged.new())


## Abandons the story that is being told. [param blocked] is a step of it that could not run: the result says why.
func stop_async(blocked: String = "", options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("stop", {"blocked": blocked}, options).wait_async(AgleyAPI.ApiChanged.new())


func rewind_async(steps: int, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("rewind", {"steps": steps}, options).wait_async(AgleyAPI.ApiChanged.new())


## Takes the offer whose [code]quest[/code] this is.
func accept_quest_async(quest: String, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("accept_quest", {"quest": quest}, options).wait_async(AgleyAPI.ApiChanged.new())


func decline_quest_async(quest: String, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("decline_quest", {"quest": quest}, options).wait_async(AgleyAPI.ApiChanged.new())


func abandon_quest_async(quest: String, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("abandon_quest", {"quest": quest}, options).wait_async(AgleyAPI.ApiChanged.new())


## Completes a quest that is ready, if the player is with its giver.
func hand_in_quest_async(quest: String, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("hand_in_quest", {"quest": quest}, options).wait_async(AgleyAPI.ApiChanged.new())


## Chooses the completion that an authored quest's steps lead to. Without one, it is what the giver wants.
func aim_quest_async(quest: String, aim: String = "", options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("aim_quest", {"quest": quest, "aim": aim}, options).wait_async(AgleyAPI.ApiChanged.new())


func quest_log_async() -> AgleyAPI.ApiQuestLog:
	return await send("quest_log").wait_async(AgleyAPI.ApiQuestLog.new())


## Makes a social move of the player's, or without an action passes. Then the others move.
func move_async(action: String = "", options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("move", {"action": action}, options).wait_async(AgleyAPI.ApiChanged.new())


## Says that the player has found a plot point that is placed.
func find_async(point: String, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("find", {"point": point}, options).wait_async(AgleyAPI.ApiChanged.new())


## Replaces any of the game master's preferences, norms, chooser and voice, each under that key.
func steer_async(policy: Dictionary, options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("steer", policy, options).wait_async(AgleyAPI.ApiChanged.new())


## Says that the player will not follow the game master's present plan.
func give_up_async(options: Dictionary = {}) -> AgleyAPI.ApiChanged:
	return await send_change("give_up", {}, options).wait_async(AgleyAPI.ApiChanged.new())


func status_async() -> AgleyAPI.ApiSessionState:
	return await send("status").wait_async(AgleyAPI.ApiSessionState.new())


## A page of the history. While [code]done.next[/code] is not null, send it as [code]from[/code].
func transcript_async(options: Dictionary = {}) -> AgleyAPI.ApiTranscript:
	return await send("transcript", options).wait_async(AgleyAPI.ApiTranscript.new())


func export_async() -> AgleyAPI.ApiExport:
	return await send("export").wait_async(AgleyAPI.ApiExport.new())


func delete_async() -> AgleyAPI.ApiDeleted:
	return await send("delete").wait_async(AgleyAPI.ApiDeleted.new())


## Sends any request that takes a [code]seq[/code].
func send_change(type: String, fields: Dictionary = {}, options: Dictionary = {}) -> AgleyRequest:
	var request := send(type, fields, options)
	request.changes = true
	return request


func _submit(request: AgleyRequest) -> void:
	request.ledger = _ledger
	_dispatcher.submit(request)


func _on_failed(change: Dictionary, error: Dictionary) -> void:
	change_failed.emit(change, AgleyException.new(error))


func _on_applied(data: Dictionary) -> void:
	var event := AgleyAPI.parse(data)
	if event is AgleyAPI.ApiChanged or event is AgleyAPI.ApiSessionState:
		state = AgleyAPI.ApiSessionState.new()
		state.read(_ledger.state.duplicate())
	received_event.emit(event)
	if has_signal("received_" + event.type):
		emit_signal("received_" + event.type, event)
