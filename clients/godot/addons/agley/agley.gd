extends Node
## The [code]Agley[/code] autoload. What it creates is its child, and so outlives a change of scene.


func create_client(url: String = AgleyClient.DEFAULT_URL, token: String = "") -> AgleyClient:
	var client := AgleyClient.new(url, token)
	add_child(client)
	return client


func create_server() -> AgleyServer:
	var server := AgleyServer.new()
	add_child(server)
	return server
