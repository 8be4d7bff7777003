class_name AgleyWorld
extends RefCounted
## Asks about a world, and changes no game. Get one from [code]AgleyClient.get_world()[/code].
##
## [code]options[/code] holds any other fields of the request, such as [code]state[/code] and [code]budget[/code].

const AgleyDispatcher := preload("../core/dispatcher.gd")

var _dispatcher: AgleyDispatcher
var _subject: Dictionary


func _init(dispatcher: AgleyDispatcher, subject: Dictionary) -> void:
	_dispatcher = dispatcher
	_subject = subject


## The best story in which the others thwart the plan.
func story_async(plan: Array, options: Dictionary = {}) -> AgleyAPI.ApiStory:
	return await send("story", {"plan": plan}, options).wait_async(AgleyAPI.ApiStory.new())


func quests_async(options: Dictionary = {}) -> AgleyAPI.ApiOffers:
	return await send("quests", options).wait_async(AgleyAPI.ApiOffers.new())


## Stories in which nobody is the player.
func solve_async(options: Dictionary = {}) -> AgleyAPI.ApiStories:
	return await send("solve", options).wait_async(AgleyAPI.ApiStories.new())


## Why a [code]step[/code] is explained, or why a [code]plan[/code] is unopposed.
func why_async(options: Dictionary) -> AgleyAPI.ApiWhy:
	return await send("why", options).wait_async(AgleyAPI.ApiWhy.new())


## With [code]believers[/code], its facts are those that a character believes.
func describe_async(options: Dictionary = {}) -> AgleyAPI.ApiDescription:
	return await send("describe", options).wait_async(AgleyAPI.ApiDescription.new())


## What the player can do at the end of a partly made plan.
func actions_async(plan: Array = [], options: Dictionary = {}) -> AgleyAPI.ApiActions:
	return await send("actions", {"plan": plan}, options).wait_async(AgleyAPI.ApiActions.new())


func look_async(object: String, options: Dictionary = {}) -> AgleyAPI.ApiRemark:
	return await send("look", {"object": object}, options).wait_async(AgleyAPI.ApiRemark.new())


func talk_async(object: String, options: Dictionary = {}) -> AgleyAPI.ApiRemark:
	return await send("talk", {"object": object}, options).wait_async(AgleyAPI.ApiRemark.new())


## The meters, traits and statuses, and the traits that a new player may choose.
func social_async(options: Dictionary = {}) -> AgleySocial.ApiSocial:
	return await send("social", options).wait_async(AgleySocial.ApiSocial.new())


## The player's five strongest social moves. Narrow them with [code]responder[/code] or [code]about[/code].
func moves_async(options: Dictionary = {}) -> AgleySocial.ApiMoves:
	return await send("moves", options).wait_async(AgleySocial.ApiMoves.new())


## The player model, the placed plot points and the journal.
func plot_async(options: Dictionary = {}) -> AgleyPlot.ApiPlot:
	return await send("plot", options).wait_async(AgleyPlot.ApiPlot.new())


## What the game master would choose, under any [code]preferences[/code] and [code]norms[/code].
func guide_async(options: Dictionary = {}) -> AgleyGuide.ApiChoices:
	return await send("guide", options).wait_async(AgleyGuide.ApiChoices.new())


## What the game master asks of the player now, and what it goes by.
func guidance_async(options: Dictionary = {}) -> AgleyGuide.ApiGuidance:
	return await send("guidance", options).wait_async(AgleyGuide.ApiGuidance.new())


## Has the server read the world's folder again.
func reload_async() -> AgleyAPI.ApiReloaded:
	return await send("reload").wait_async(AgleyAPI.ApiReloaded.new())


## Sends any request about this world or session.
func send(type: String, fields: Dictionary = {}, options: Dictionary = {}) -> AgleyRequest:
	var request := AgleyRequest.new(type, [options, fields, _subject])
	_submit(request)
	return request


func _submit(request: AgleyRequest) -> void:
	_dispatcher.submit(request)
