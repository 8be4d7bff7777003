extends Label


func _ready() -> void:
	var client := Agley.create_client()
	var story := await client.get_world("goblin").story_async([
		"(walk goblin tower crossroads)",
		"(walk goblin crossroads forest)",
		"(walk goblin forest clearing)",
		"(walk goblin clearing bog)",
	])
	if story.is_exception():
		text = str(story.get_exception())
	for step in story.steps:
		text += step.text + "\n"
