class_name AgleySocial
extends RefCounted
## The events of the social simulation, as [AgleyAPI] has the others.


## How the characters stand with each other.
class ApiSocial extends AgleyResult:
	var player: String
	var characters: Array[Dictionary] = []
	var intents: Array[Dictionary] = []
	var relationships: Array[Dictionary] = []
	var meters: Array[Dictionary] = []
	var traits: Array[Dictionary] = []
	var statuses: Array[Dictionary] = []
	## 0 if the world counts no turns.
	var turn: int
	## Those to choose from. Add each choice's [code]fact[/code] to the state that opens a session.
	var player_traits: Array[Dictionary] = []
	var traits_to_choose: int


## A social move. On offer, its text is a label for a menu, and it has no outcome yet.
class ApiMove extends AgleyEvent:
	var action: String
	var move: String
	var intent: Dictionary
	var initiator: String
	var responder: String
	var roles: Dictionary
	var accepted: bool
	var volition: Dictionary
	var acceptance: Dictionary
	var outcome: String
	var mood: String
	var tags: Array[String] = []
	var dialogue: Array[Dictionary] = []
	var add: Array[String] = []
	var remove: Array[String] = []
	var text: String
	var text_key: String
	var text_args: Dictionary


## The moves on offer, the strongest first.
class ApiMoves extends AgleyResult:
	var moves: Array[ApiMove] = []

	func read(event: Dictionary) -> void:
		type = event.type
		data = event
		for fields in event.moves:
			var move := ApiMove.new()
			move.read(fields)
			moves.append(move)
