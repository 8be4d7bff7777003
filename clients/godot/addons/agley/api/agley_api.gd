class_name AgleyAPI
extends RefCounted
## The protocol's events as classes. Variables have the names and meanings of the protocol's fields.
## [AgleySocial], [AgleyPlot] and [AgleyGuide] have the rest.
##
## To add an event, declare its class and name it in [method _create]. The prefix matters: Godot refuses an inner class
## that has the name of one of the game's own, such as Quest.


## One step of a story.
class ApiStep extends AgleyEvent:
	var index: int
	var action: String
	var name: String
	var args: Dictionary
	var agents: Array[String] = []
	var add: Array[String] = []
	var remove: Array[String] = []
	var depends_on: Array[int] = []
	var player: bool
	var witnessed: bool
	## The player sees this step of the scheme before it strikes. Point the camera at it.
	var foreshadowing: bool
	## Each has a text and, under [code]mistaken[/code], what the character wrongly takes for granted.
	var reasons: Array[Dictionary] = []
	## If this is an ally's step to stop a blow, that blow.
	var prevents: String
	var text: String
	var text_key: String
	var text_args: Dictionary


## A quest as it stands. Its text is the request, in the giver's words.
class ApiQuestState extends AgleyEvent:
	## Its id, by which it is accepted.
	var quest: String
	var title: Dictionary
	var giver: String
	var goal: String
	var steps: Array[String] = []
	var step_texts: Array[Dictionary] = []
	var cost: int
	var motivation: String
	var planning: String
	var closes: String
	var dialogue: Array[Dictionary] = []
	## -1 unless the goal is one to keep true.
	var turns_left: int = -1
	## Empty for a generated quest.
	var authored: Dictionary
	var text: String
	var text_key: String
	var text_args: Dictionary


## One quest offer.
class ApiQuest extends ApiQuestState:
	var parts: Array[Dictionary] = []
	var scores: Dictionary


## Something has happened to a quest. It replaces the log's entry for that quest.
class ApiQuestUpdate extends ApiQuestState:
	var change: String
	var status: String
	var aim: String
	var completion: String
	var reason: String
	## Why it failed or was withdrawn, in words. Otherwise empty.
	var reason_text: Dictionary
	## The numbers that its scene changed, each with [code]before[/code], [code]after[/code] and a text.
	var amounts: Array[Dictionary] = []
	## -1 unless it is active or ready.
	var slot: int = -1


## What a change did to the steps and costs of accepted quests. A session follows it with a whole update for each.
class ApiQuestProgress extends AgleyEvent:
	var routes: Array[Dictionary] = []
	var countdowns: Array[Dictionary] = []


class ApiQuestLog extends AgleyResult:
	var seq: int
	var most_active: int
	var most_authored: int
	var quests: Array[ApiQuestUpdate] = []

	func _gather(event: AgleyEvent) -> void:
		if event is ApiQuestUpdate:
			quests.append(event)


## A story. As a result it has its steps and offers too; as a signal's argument it does not.
class ApiStory extends AgleyResult:
	var outcome: String
	var proven: bool
	var director: String
	## The [code]character[/code] who deals the blow, with their [code]goal[/code] and its text, the index of the
	## [code]blow[/code], and whether it has [code]persisted[/code] from before the last rewind. Otherwise empty.
	var scheme: Dictionary
	## Whether a way out was established.
	var fair: bool
	## -1 unless the direction is fair or has suspense.
	var ways_out: int = -1
	## A plan that wins from where the rewind leads. It is for the designer, or for a hint.
	var way_out: Array[Dictionary] = []
	var diagnosis: Dictionary
	var rank: Dictionary
	var scores: Dictionary
	var cost: float
	var intended: Array[Dictionary] = []
	var conflicts: Array[Dictionary] = []
	var links: Array[Dictionary] = []
	var ending: Dictionary
	## The plan's next step, if the story ends because that cannot run. Otherwise empty.
	var spoiled: Dictionary
	var search: Dictionary
	var steps: Array[ApiStep] = []
	var quests: Array[ApiQuest] = []

	func _gather(event: AgleyEvent) -> void:
		if event is ApiStep:
			steps.append(event)
		elif event is ApiQuest:
			quests.append(event)


## The stories that [code]solve[/code] found. If there is none, one without steps says why.
class ApiStories extends AgleyResult:
	var stories: Array[ApiStory] = []
	var _next := ApiStory.new()

	func _gather(event: AgleyEvent) -> void:
		_next.take(event)
		if event is ApiStory:
			stories.append(_next)
			_next = ApiStory.new()


class ApiOffers extends AgleyResult:
	var quests: Array[ApiQuest] = []

	func _gather(event: AgleyEvent) -> void:
		if event is ApiQuest:
			quests.append(event)


## What a commit, report, tick, decision or rewind did.
class ApiChanged extends AgleyResult:
	var seq: int
	var add: Array[String] = []
	var remove: Array[String] = []
	var status: String
	var outcome: Dictionary
	var rewind_due: int
	var score: int
	var mana: int
	var plans: int
	var thwarts: int
	var rewinds: int
	var reports: int
	var world_changed: bool
	## After a commit: the plan in words.
	var plan: Array[Dictionary] = []
	var earned: Array[Dictionary] = []
	## How many of the player's own steps stand.
	var steps: int
	## The player's steps and the ticks.
	var clock: int
	var spared: bool
	## The committed story can no longer run as told, so stop it or commit again.
	var stale: bool
	## These two are empty unless they changed. The session's [code]state[/code] always has them.
	var goal: Dictionary
	var chapter: Dictionary
	## The steps of a batch, or those that failed, each with its text.
	var actions: Array[Dictionary] = []
	var failed: bool
	## The steps that the server took out of sight.
	var applied: Array[String] = []
	## The timed events that fell due. They have been applied, so do not report them.
	var happened: Array[Dictionary] = []
	## Whether the player saw the reported action.
	var witnessed: bool
	## After a stop: why its step cannot run. Otherwise empty.
	var blocked: Dictionary
	## In live mode: the player's likely plan.
	var predicted: Array[String] = []
	## In live mode: which of the player's goals that plan leads to, with its text. Otherwise empty.
	var predicted_goal: Dictionary
	var search: Dictionary
	var action: String
	var text: String
	var text_key: String
	var text_args: Dictionary
	## What to show next: a commit's story or, in live mode, only the steps that the others take.
	var story := ApiStory.new()
	var moves: Array[AgleySocial.ApiMove] = []
	## The offers that followed the story, or that a move made.
	var quests: Array[ApiQuest] = []
	var quest_updates: Array[ApiQuestUpdate] = []
	var revealed: Array[AgleyPlot.ApiPlotRevealed] = []
	var violations: Array[AgleyGuide.ApiViolation] = []
	## Null unless the game master now asks for something else.
	var guidance: AgleyGuide.ApiGuidance

	func _gather(event: AgleyEvent) -> void:
		story.take(event)
		if event is AgleySocial.ApiMove:
			moves.append(event)
		elif event is ApiQuest:
			quests.append(event)
		elif event is ApiQuestUpdate:
			quest_updates.append(event)
		elif event is AgleyPlot.ApiPlotRevealed:
			revealed.append(event)
		elif event is AgleyGuide.ApiViolation:
			violations.append(event)
		elif event is AgleyGuide.ApiGuidance:
			guidance = event


## A session as it stands.
class ApiSessionState extends AgleyResult:
	var session: String
	var seq: int
	var world: String
	var label: String
	var director: String
	var mode: String
	var players: Array[String] = []
	var goal: Dictionary
	var chapter: Dictionary
	## What the game said that the player is making for, as of the last status.
	var heading: String
	var clock: int
	var status: String
	var outcome: Dictionary
	var rewind_due: int
	var score: int
	var mana: int
	var plans: int
	var thwarts: int
	var rewinds: int
	var reports: int
	var steps: int
	var achievements: Array[Dictionary] = []
	var facts: Array[String] = []
	## These are as of the last status.
	var language: String
	var created: int
	var updated: int
	var world_hash: String
	var world_changed: bool
	## -1 if there is no plan, or it was stopped.
	var last_commit: int = -1
	var seen: Array[Dictionary] = []
	var objects: Array[Dictionary] = []
	var removed_objects: Array[String] = []
	var aside_facts: Array[String] = []
	var aside_objects: Array[String] = []
	var aside_achievements: Array[String] = []


## What the player can do at the end of a partly made plan.
class ApiActions extends AgleyResult:
	var seq: int
	var actions: Array[Dictionary] = []
	var look: Array[String] = []
	var talk: Array[String] = []
	var plan: Array[Dictionary] = []
	var add: Array[String] = []
	var remove: Array[String] = []
	var mana: int
	var reaches_goal: bool
	var status: String
	var outcome: Dictionary


## What the player sees of an object, or hears from a character.
class ApiRemark extends AgleyResult:
	var seq: int
	var object: String
	var in_sight: bool
	var text: String
	var text_key: String
	var text_args: Dictionary


class ApiDescription extends AgleyResult:
	var world: String
	var world_hash: String
	## The world's own, and then its translations.
	var languages: Array[String] = []
	var player: String
	var players: Array[String] = []
	var goal: Dictionary
	var chapters: Array[Dictionary] = []
	## Whether it has routines or timed events.
	var scheduled: bool
	var thwart: String
	var variety: float
	var fair: bool
	var suspense: bool
	var avoid_seen: bool
	var mercy: Dictionary
	var directors: Array[String] = []
	var pace: int
	var score_per_step: int
	var knowledge: String
	var belief_depth: int
	var listed_depth: int
	## Those who have beliefs. Empty if nobody can be mistaken.
	var characters: Array[String] = []
	## Whose eyes the facts are seen through.
	var believers: Array[String] = []
	var stakes: Dictionary
	var mana: int
	var max_plan_steps: int
	var achievements: Array[Dictionary] = []
	var endings: Array[Dictionary] = []
	var setbacks: Array[Dictionary] = []
	var objects: Array[Dictionary] = []
	var predicates: Array[Dictionary] = []
	var facts: Array[String] = []


class ApiWhy extends AgleyResult:
	var outcome: String
	var action: String
	var search: Dictionary
	var unmet: Array[String] = []
	var agents: Array[Dictionary] = []
	var diagnosis: Dictionary
	var text: String
	var text_key: String
	var text_args: Dictionary


## One request of a transcript. The events that answered it follow it.
class ApiEntry extends AgleyEvent:
	var seq: int
	var kind: String
	var time: int
	var rewound_by: int
	var action: String
	var actions: Array[String] = []
	var decision: String
	var plan: Array[String] = []
	var facts: Array[String] = []
	var steps: int
	var director: String
	var mode: String
	## What an edit to the world did to the facts, before this entry.
	var world_add: Array[String] = []
	var world_remove: Array[String] = []


class ApiTranscript extends AgleyResult:
	var session: String
	var seq: int
	var world: String
	var label: String
	var status: String
	var score: int
	var created: int
	var updated: int
	var entries: Array[ApiEntry] = []

	func _gather(event: AgleyEvent) -> void:
		if event is ApiEntry:
			entries.append(event)


class ApiDeleted extends AgleyResult:
	var session: String


class ApiReloaded extends AgleyResult:
	var world: String
	var diagnostics: Array[Dictionary] = []
	## How many stored sessions need names that the world now lacks. -1 if the store could not be read.
	var stranded: int = -1
	var missing: Array[String] = []


## How the last reading of a world's files went.
class ApiWorldStatus extends AgleyEvent:
	var world: String
	## It changes whenever the world is loaded. Empty if it never has been.
	var version: String
	## Its files have errors, so the last good world is still served.
	var broken: bool
	var diagnostics: Array[Dictionary] = []


## Give [code]done.revision[/code] to the next watch.
class ApiWatch extends AgleyResult:
	var worlds: Array[ApiWorldStatus] = []

	func _gather(event: AgleyEvent) -> void:
		if event is ApiWorldStatus:
			worlds.append(event)


class ApiExport extends AgleyResult:
	var save: Array[String] = []
	var format: int
	var length: int
	var session: String
	var seq: int
	var world: String
	var label: String
	var status: String
	var score: int
	var created: int
	var updated: int
	## False if the log was too long to be saved with the game.
	var history: bool

	## The save as one string, to keep in a file.
	func get_text() -> String:
		return "".join(PackedStringArray(save))


class ApiSessions extends AgleyResult:
	var sessions: Array[Dictionary] = []
	## Empty on the last page. Otherwise, send it as [code]after[/code].
	var next: String


class ApiWorlds extends AgleyResult:
	var worlds: Array[Dictionary] = []


class ApiHello extends AgleyResult:
	var protocol: int
	var server: String
	var role: String
	var requests: Array[String] = []
	var limits: Dictionary


## The event as its class, or as a plain [AgleyEvent] if it has none.
static func parse(data: Dictionary) -> AgleyEvent:
	var event := _create(data.type)
	event.read(data)
	return event


static func _create(type: String) -> AgleyEvent:
	match type:
		"step": return ApiStep.new()
		"quest": return ApiQuest.new()
		"story": return ApiStory.new()
		"changed": return ApiChanged.new()
		"session": return ApiSessionState.new()
		"actions": return ApiActions.new()
		"look", "talk": return ApiRemark.new()
		"description": return ApiDescription.new()
		"why": return ApiWhy.new()
		"export": return ApiExport.new()
		"sessions": return ApiSessions.new()
		"worlds": return ApiWorlds.new()
		"hello": return ApiHello.new()
		"quest_update": return ApiQuestUpdate.new()
		"quest_progress": return ApiQuestProgress.new()
		"quest_log": return ApiQuestLog.new()
		"reloaded": return ApiReloaded.new()
		"world_status": return ApiWorldStatus.new()
		"transcript": return ApiTranscript.new()
		"entry": return ApiEntry.new()
		"deleted": return ApiDeleted.new()
		"social": return AgleySocial.ApiSocial.new()
		"moves": return AgleySocial.ApiMoves.new()
		"move": return AgleySocial.ApiMove.new()
		"plot": return AgleyPlot.ApiPlot.new()
		"plot_graph": return AgleyPlot.ApiPlotGraph.new()
		"plot_revealed": return AgleyPlot.ApiPlotRevealed.new()
		"plot_placed": return AgleyPlot.ApiPlotPlaced.new()
		"plot_removed": return AgleyPlot.ApiPlotRemoved.new()
		"plot_active": return AgleyPlot.ApiPlotActive.new()
		"player_model": return AgleyPlot.ApiPlayerModel.new()
		"choice": return AgleyGuide.ApiChoice.new()
		"plan_ended": return AgleyGuide.ApiPlanEnded.new()
		"violation": return AgleyGuide.ApiViolation.new()
		"guidance": return AgleyGuide.ApiGuidance.new()
		"guide_policy": return AgleyGuide.ApiGuidePolicy.new()
		"guide_tree": return AgleyGuide.ApiGuideTree.new()
	return AgleyEvent.new()
