# Sends requests over a link, routes their events, and sends again what a lost connection left unanswered. A session's
# requests go one at a time, so that a change takes its `seq` only when the fate of the one before it is known.
#
# A signal's handler may submit, cancel or close, so every loop here runs over a copy and checks again as it goes.

const Link = preload("link.gd")
const Messages = preload("messages.gd")
const Platform = preload("../platform.gd")
const Request = preload("request.gd")

# These say that nothing was done, and that the same request may succeed later.
const PASSING_ERRORS = ["busy", "rate_limited", "store_failed"]
# Unless the game sets a limit, only a lost connection is outwaited for ever. A server that answers and refuses, as on
# a full disk, must come to the game's notice. At the default delays, these take about 15 s and a minute.
const USUAL_RETRIES = 8
const USUAL_CHANGE_RETRIES = 20
# These may name a world, and yet have no texts.
const WITHOUT_LANGUAGE = ["sessions", "import"]
const MAX_IN_FLIGHT = 64
# A longer gap between polls is a breakpoint or a suspended app, and not the server's silence.
const MAX_ELAPSED_MS = 250

signal connected
signal reconnecting(error)
signal closed(error)

var link
var language: String = ""
var follows_locale: bool = false

var _policy
var _queue: Array = []
var _in_flight: Dictionary = {}
var _last_id: int = 0
var _polled_ms: int = Platform.now_ms()


func _init(transport, url: String, policy) -> void:
	link = Link.new(transport, url, policy)
	_policy = policy


# Connects if need be. The request never finishes before this returns.
func submit(request) -> void:
	_add_language(request.message)
	_queue.append(request)
	link.open()


func close() -> void:
	if not link.is_closed():
		link.close(Messages.error("cancelled", "the client was closed"))
		_give_up()


func poll() -> void:
	var now_ms = Platform.now_ms()
	var elapsed_ms = int(min(now_ms - _polled_ms, MAX_ELAPSED_MS))
	_polled_ms = now_ms
	if link.is_closed():
		return
	var was_open = link.is_open()
	var events = link.poll(elapsed_ms, _in_flight.size() > 0)
	if link.is_closed():
		_give_up()
	elif was_open and not link.is_open():
		_recall()
	elif link.is_open() and not was_open:
		emit_signal("connected")
	for event in events:
		_route(event)
	_advance()


func _add_language(message: Dictionary) -> void:
	var tag = TranslationServer.get_locale().split("@")[0] if follows_locale else language
	var has_texts = (message.has("world") or message.has("session")) and not message.type in WITHOUT_LANGUAGE
	if tag != "" and has_texts and not message.has("language"):
		message["language"] = tag


func _route(event: Dictionary) -> void:
	var request = _in_flight.get(event.id)
	if request == null:
		return
	if not Messages.is_last(event):
		request.receive(event)
	elif event.get("code", "") in PASSING_ERRORS and _take_retry_after_refusal(request):
		_land(request)
		var delay_ms = event.get("retry_after_ms", 0) + _policy.delay_ms(request.refusals)
		request.not_before_ms = Platform.now_ms() + delay_ms
	elif event.type == "done" and request.holds_broken_save():
		_finish(request, Messages.error("too_large", "the save overflowed the WebSocket's buffer, and is not whole"))
	else:
		request.release_held()
		if event.get("code", "") in PASSING_ERRORS:
			_abandon(request, event)
		else:
			_finish(request, event)


func _take_retry_after_refusal(request) -> bool:
	request.refusals += 1
	var usual = USUAL_CHANGE_RETRIES if request.changes else USUAL_RETRIES
	return request.can_restart() and _policy.allows(request.refusals, usual)


func _take_retry_after_loss(request) -> bool:
	request.losses += 1
	var usual = _policy.UNLIMITED if request.happens_once() else USUAL_RETRIES
	return request.can_restart() and request.message.type != "delete" and _policy.allows(request.losses, usual)


func _advance() -> void:
	var occupied = {}
	for request in _queue.duplicate():
		if request.is_finished():
			continue
		if request.cancel_wanted:
			_cancel(request)
		elif request.ledger != null and request.ledger.open_error != null:
			_finish(request, request.ledger.open_error)
		elif not request.in_flight and not occupied.has(request.ledger):
			if request.not_before_ms <= _polled_ms and link.is_open() and _in_flight.size() < MAX_IN_FLIGHT:
				_send(request)
		if request.ledger != null:
			occupied[request.ledger] = true


func _send(request) -> void:
	var ledger = request.ledger
	if ledger != null and ledger.stale and request.message.type != "status" and not request.preceded_by_status:
		request.preceded_by_status = true
		_ask_first("status", ledger)
		return
	if request.changes and request.sends == 0 and ledger.quests.stale and not request.preceded_by_quest_log:
		request.preceded_by_quest_log = true
		ledger.quests.clear()
		_ask_first("quest_log", ledger)
		return
	if request.changes and not request.message.has("seq"):
		request.message["seq"] = ledger.state.seq + 1
	_last_id += 1
	request.message["id"] = str(_last_id)
	var bytes = Messages.write(request.message)
	# The server would close the connection, and every other request would pay for it.
	var limit = link.hello.limits.max_message_bytes
	if bytes.size() > limit:
		var why = "the request has %d bytes, and the server takes at most %d" % [bytes.size(), limit]
		_finish(request, Messages.error("too_large", why))
		return
	request.mark_sent()
	_in_flight[request.message.id] = request
	link.send(bytes)


func _ask_first(type: String, ledger) -> void:
	var question = Request.new(type, [{"session": ledger.id}])
	question.ledger = ledger
	_add_language(question.message)
	_queue.push_front(question)


func _cancel(request) -> void:
	if not request.in_flight:
		_finish(request, Messages.error("cancelled", "the request was cancelled"))
	elif not request.cancel_sent:
		request.cancel_sent = true
		link.send(Messages.write({"id": "cancel", "type": "cancel", "request": request.message.id}))


func _land(request) -> void:
	if request.in_flight:
		request.in_flight = false
		_in_flight.erase(request.message.id)


func _finish(request, last: Dictionary) -> void:
	if request.is_finished():
		return
	_land(request)
	_queue.erase(request)
	if request.changes and request.sends > 0:
		# An earlier sending may have got through, or another client may have moved the session on.
		if last.type == "error":
			request.ledger.stale = true
		if request.ledger.stale and link.is_open():
			_ask_first("status", request.ledger)
	if request.ledger != null and request.message.type == "quest_log" and last.type == "error":
		request.ledger.quests.clear()  # it may have only some of them
	if request.changes and last.type == "error":
		request.ledger.fail(request.message, last)
	request.finish(last)


# Ends a request that got no verdict. The changes queued behind a change build on it, so they must not be sent.
func _abandon(request, error: Dictionary) -> void:
	var followers = []
	if request.changes and not request.is_finished():
		for queued in _queue:
			if queued != request and queued.changes and queued.ledger == request.ledger:
				followers.append(queued)
	_finish(request, error)
	for follower in followers:
		_finish(follower, Messages.error(error.code, "not sent, since an earlier change failed: " + error.message))


func _recall() -> void:
	var error = link.error
	var unanswered = _in_flight.values()
	for request in unanswered:
		_land(request)
	emit_signal("reconnecting", error)
	for request in unanswered:
		if not _take_retry_after_loss(request):
			_abandon(request, error)


func _give_up() -> void:
	var error = link.error
	for request in _queue.duplicate():
		_finish(request, error)
	emit_signal("closed", error)
