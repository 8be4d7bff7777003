extends Node2D
## Stands in for a level and its navigation: the places, the roads, and a name that walks for each person.

const PLACES := {
	"cove": Vector2(50, 40),
	"cliff": Vector2(270, 40),
	"church": Vector2(490, 40),
	"quay": Vector2(50, 240),
	"market": Vector2(270, 240),
	"cottages": Vector2(490, 240),
	"inn": Vector2(50, 440),
	"lockup": Vector2(270, 440),
}
const PIXELS_A_TURN := 270.0
const ROW_HEIGHT := 20.0

var seconds_a_turn := 1.0

var _figures := {}
var _destinations := {}


func _process(delta: float) -> void:
	for who in _destinations:
		var figure: Node2D = _figures[who]
		figure.position = figure.position.move_toward(_destinations[who], PIXELS_A_TURN * delta / seconds_a_turn)


func populate(world: AgleyAPI.ApiDescription) -> void:
	for fact in world.facts:
		var terms := _terms(fact)
		if terms[0] == "road":
			_add_road(terms[1], terms[2])
	for object in world.objects:
		if "place" in object.types:
			_add_name(object.name, object.title.to_upper()).position = PLACES[object.name] + Vector2(8, -26)
		else:
			_figures[object.name] = _add_name(object.name, object.title)
	follow(world.facts)
	for who in _destinations:
		_figures[who].position = _destinations[who]


## Sends people to where these facts put them, which covers the player's steps and rewinds.
func follow(facts: Array) -> void:
	for fact in facts:
		var terms := _terms(fact)
		if terms[0] == "at":
			send(terms[1], terms[2])


## Each person has a row of their own, so that those in one place do not overlap.
func send(who: String, place: String) -> void:
	_destinations[who] = PLACES[place] + Vector2(8, 4 + ROW_HEIGHT * _figures.keys().find(who))


func _add_road(from: String, to: String) -> void:
	var road := Line2D.new()
	road.width = 3.0
	road.default_color = Color(0.55, 0.5, 0.4)
	road.add_point(PLACES[from])
	road.add_point(PLACES[to])
	add_child(road)


func _add_name(object: String, title: String) -> Node2D:
	var label := Label.new()
	label.text = title
	var holder := Node2D.new()
	holder.name = object
	holder.add_child(label)
	add_child(holder)
	return holder


func _terms(fact: String) -> PackedStringArray:
	return fact.trim_prefix("(").trim_suffix(")").split(" ")
