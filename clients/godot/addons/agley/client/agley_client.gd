class_name AgleyClient
extends Node
## A connection to an agley server. It connects at its first request, and works while the game is paused.

## The server has admitted the client, for the first time or again.
signal connected
## The connection was lost. Requests wait while the client tries to get it back.
signal reconnecting(reason: AgleyException)
## The client has given up or was closed, and every request has ended. A new request connects again.
signal closed(reason: AgleyException)

const AgleyDispatcher := preload("../core/dispatcher.gd")
const Messages := preload("../core/messages.gd")
const Platform := preload("../platform.gd")
const RetryPolicy := preload("../core/retry_policy.gd")
const TcpTransport := preload("../core/tcp_transport.gd")
const WebSocketTransport := preload("websocket_transport.gd")

const DEFAULT_URL := "tcp://127.0.0.1:7701"
const DEFAULT_WEB_URL := "ws://127.0.0.1:7700/v1/ws"
const DEFAULT_TCP_PORT := 7701
const WEB_SCHEMES := {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
# In characters. A longer save is imported in parts, since a message has a limit.
const LONGEST_SAVE_PART := 2800000

## Retries, delays and timeouts.
var retry := RetryPolicy.new()

var _dispatcher: AgleyDispatcher
var _worlds := {}


## [param url] is [code]tcp://HOST:PORT[/code], or [code]ws://HOST:PORT/v1/ws[/code], or the same with [code]wss[/code].
## Without one, it is a server on this machine. [param tls_options] say which certificate [code]wss[/code] trusts.
func _init(url: String = "", token: String = "", tls_options: TLSOptions = null) -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	if url == "":
		url = DEFAULT_WEB_URL if Platform.is_web() else DEFAULT_URL
	_dispatcher = AgleyDispatcher.new(_transport_for(url.strip_edges(), tls_options), url, retry)
	_dispatcher.link.token = token.strip_edges()
	_dispatcher.connected.connect(_on_connected)
	_dispatcher.reconnecting.connect(_on_reconnecting)
	_dispatcher.closed.connect(_on_closed)


func _process(_delta: float) -> void:
	_dispatcher.poll()


# Not on leaving the tree: when the game quits, that would resume its coroutines in a scene that is half gone.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		close()


## Connects now, to learn early whether the server is there and takes the token.
func connect_async() -> AgleyAPI.ApiHello:
	return await send("hello").wait_async(AgleyAPI.ApiHello.new())


func is_connected_to_host() -> bool:
	return _dispatcher.link.is_open()


## Ends every request with the error [code]cancelled[/code].
func close() -> void:
	_dispatcher.close()


## For the requests about a world that need no session.
func get_world(world: String) -> AgleyWorld:
	if not _worlds.has(world):
		_worlds[world] = AgleyWorld.new(_dispatcher, {"world": world})
	return _worlds[world]


func list_worlds_async() -> AgleyAPI.ApiWorlds:
	return await send("worlds").wait_async(AgleyAPI.ApiWorlds.new())


## How each world's files stand. Given the last answer's [code]done.revision[/code], it waits up to 25 s for news.
func watch_async(after: String = "") -> AgleyAPI.ApiWatch:
	return await send("watch", {"after": after}).wait_async(AgleyAPI.ApiWatch.new())


## All later requests about a world or a session ask for their texts in this language, such as [code]pt-BR[/code].
## With an empty one, they come in the session's language or the world's own.
func set_language(language: String) -> void:
	_dispatcher.language = language
	_dispatcher.follows_locale = false


## The same for whatever [method TranslationServer.get_locale] gives at the time of each request.
func follow_locale() -> void:
	_dispatcher.follows_locale = true


func open_session_async(world: String, options: Dictionary = {}) -> AgleySession:
	return await _session_from(send("open", {"world": world}, options))


func resume_session_async(id: String) -> AgleySession:
	return await _session_from(send("status", {"session": id}))


## Makes a new session from the text of an export.
func import_session_async(save: String, options: Dictionary = {}) -> AgleySession:
	if save.length() <= LONGEST_SAVE_PART:
		return await _session_from(send("import", {"save": save}, options))
	var parts := int(ceil(float(save.length()) / LONGEST_SAVE_PART))
	var fields := {"key": options.key if options.get("key") else Messages.new_key(), "parts": parts}
	for part in range(1, parts):
		var request := _send_part(save, part, fields)
		var sent: AgleyAPI.ApiSessionState = await request.wait_async(AgleyAPI.ApiSessionState.new())
		if sent.is_exception():
			return AgleySession.new(_dispatcher, sent)
	return await _session_from(_send_part(save, parts, fields, options))


func list_sessions_async(options: Dictionary = {}) -> AgleyAPI.ApiSessions:
	return await send("sessions", options).wait_async(AgleyAPI.ApiSessions.new())


## Sends any request.
func send(type: String, fields: Dictionary = {}, options: Dictionary = {}) -> AgleyRequest:
	var request := AgleyRequest.new(type, [options, fields])
	_dispatcher.submit(request)
	return request


func _send_part(save: String, part: int, shared: Dictionary, options: Dictionary = {}) -> AgleyRequest:
	var fields := shared.duplicate()
	fields["part"] = part
	fields["save"] = save.substr((part - 1) * LONGEST_SAVE_PART, LONGEST_SAVE_PART)
	return send("import", fields, options)


func _session_from(request: AgleyRequest) -> AgleySession:
	var opened: AgleyAPI.ApiSessionState = await request.wait_async(AgleyAPI.ApiSessionState.new())
	return AgleySession.new(_dispatcher, opened)


func _transport_for(url: String, tls_options: TLSOptions) -> RefCounted:
	var address := url.to_lower()
	var scheme := address.split("://")[0]
	if WEB_SCHEMES.has(scheme):
		var place := url.substr(scheme.length() + 3).trim_suffix("/")
		var route := "" if place.find("/") >= 0 else "/v1/ws"
		return WebSocketTransport.new("%s://%s%s" % [WEB_SCHEMES[scheme], place, route], tls_options)
	address = address.trim_prefix("tcp://").trim_suffix("/")
	var port := DEFAULT_TCP_PORT
	var colon := address.rfind(":")
	if colon > address.rfind("]"):  # an IPv6 address has colons of its own, inside brackets
		port = address.substr(colon + 1).to_int()
		address = address.substr(0, colon)
	return TcpTransport.new(address.trim_prefix("[").trim_suffix("]"), port)


func _on_connected() -> void:
	connected.emit()


func _on_reconnecting(error: Dictionary) -> void:
	reconnecting.emit(AgleyException.new(error))


func _on_closed(error: Dictionary) -> void:
	closed.emit(AgleyException.new(error))
