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
const MAX_IN_FLIGHT = 64
# A longer gap between polls is a breakpoint or a suspended app, and not the server's silence.
const MAX_ELAPSED_MS = 250

signal connected
signal reconnecting(error)
signal closed(error)

var link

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


func _route(event: Dictionary) -> void:
	var request = _in_flight.get(event.id)
	if request == null:
		return
	if not Messages.is_last(event):
		request.receive(event)
	elif event.get("code", "") in PASSING_ERRORS and _may_retry(request):
		_land(request)
		request.not_before_ms = Platform.now_ms() + event.get("retry_after_ms", 0) + _policy.delay_ms(request.sends)
	else:
		request.release_held()
		if event.get("code", "") in PASSING_ERRORS:
			_abandon(request, event)
		else:
			_finish(request, event)


func _may_retry(request) -> bool:
	var fits = request.message.has("seq") or request.reply.size() == 0
	return fits and request.sends <= _policy.max_retries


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
		_refresh(ledger)
		return
	if request.changes and not request.message.has("seq"):
		request.message["seq"] = ledger.state.seq + 1
	_last_id += 1
	request.message["id"] = str(_last_id)
	var bytes = Platform.encode(request.message)
	# The server would close the connection, and every other request would pay for it.
	var limit = link.hello.limits.max_message_bytes
	if bytes.size() > limit:
		var why = "the request has %d bytes, and the server takes at most %d" % [bytes.size(), limit]
		_finish(request, Messages.error("too_large", why))
		return
	request.mark_sent()
	_in_flight[request.message.id] = request
	link.send(bytes)


func _refresh(ledger) -> void:
	var status = Request.new("status", [{"session": ledger.id}])
	status.ledger = ledger
	_queue.push_front(status)


func _cancel(request) -> void:
	if not request.in_flight:
		_finish(request, Messages.error("cancelled", "the request was cancelled"))
	elif not request.cancel_sent:
		request.cancel_sent = true
		link.send(Platform.encode({"id": "cancel", "type": "cancel", "request": request.message.id}))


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
			_refresh(request.ledger)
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
		if not request.can_repeat() or request.sends > _policy.max_retries:
			_abandon(request, error)


func _give_up() -> void:
	var error = link.error
	for request in _queue.duplicate():
		_finish(request, error)
	emit_signal("closed", error)
