"""HTTP's routes and what real HTTP clients do."""

import json

from harness import FakeServerTest, kinds


class RoutesTest(FakeServerTest):
    def test_statuses(self):
        server = self.start()
        for method, path, status in [
            ("GET", "/healthz", 200),
            ("GET", "/healthz?probe=1", 200),
            ("GET", "/metrics", 200),
            ("GET", "/v1/worlds", 200),
            ("POST", "/v1/hello", 200),
            ("POST", "/v1/nope", 400),
            ("GET", "/nothing", 404),
            ("POST", "/v1/", 404),
            ("GET", "/v1/hello", 405),
            ("DELETE", "/healthz", 405),
            ("GET", "/v1/ws", 426),
        ]:
            with self.subTest(method=method, path=path):
                response = server.http(method, path)
                self.assertEqual(response.status, status)
                if status != 200:
                    self.assertEqual(kinds(response.events), ["bad_request"])

    def test_head_has_no_body(self):
        client = self.start().raw_http()
        client.socket.sendall(b"HEAD /healthz HTTP/1.1\r\n\r\nHEAD /nope HTTP/1.1\r\n\r\nGET /healthz HTTP/1.1\r\n\r\n")
        self.assertEqual([client.read_response("HEAD").status for _ in range(2)], [200, 404])
        self.assertEqual(client.read_response().events, [{"status": "ok"}])

    def test_metrics_count_requests_by_transport_type_and_result(self):
        server = self.start()
        server.tcp().ask({"type": "flood"})
        server.websocket().ask(b"{nope")
        server.await_metric('agley_requests_total{result="done",transport="tcp",type="flood"}', 1)
        server.await_metric('agley_requests_total{result="bad_json",transport="websocket",type="none"}', 1)
        self.assertEqual(server.metric('agley_request_duration_seconds_count{type="flood"}'), 1)
        server.await_metric("agley_connections", 3)


class ClientsTest(FakeServerTest):
    def test_events_arrive_before_the_request_ends(self):
        server = self.start()
        client = server.raw_http()
        client.send({"gate": "a"})
        response = client.begin_response()
        self.assertEqual(response.headers["Content-Type"], "application/x-ndjson")
        self.assertEqual(json.loads(response.readline()), {"type": "started"})
        self.open(server, "a")
        self.assertEqual(json.loads(response.read()), {"type": "done"})

    def test_pipelined_requests_are_answered_in_order(self):
        server = self.start()
        client = server.raw_http()
        client.send({"id": "slow", "gate": "a"})
        client.socket.sendall(b"\r\n")
        client.send({"id": "quick"}, "/v1/hello")
        self.open(server, "a")
        self.assertEqual([client.read_reply()[-1]["id"] for _ in range(2)], ["slow", "quick"])

    def test_expect_continue_and_a_chunked_body(self):
        client = self.start().raw_http()
        client.socket.sendall(b"POST /v1/hello HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n")
        self.assertEqual(client.reader.read(25), b"HTTP/1.1 100 Continue\r\n\r\n")
        for byte in b'6\r\n{"id":\r\n4\r\n"a"}\r\n0\r\n\r\n':
            client.socket.sendall(bytes([byte]))
        self.assertEqual(client.read_reply()[-1], {"id": "a", "type": "done"})

    def test_http_1_0_gets_no_chunks(self):
        client = self.start().raw_http()
        client.socket.sendall(b"POST /v1/hello HTTP/1.0\r\nContent-Length: 2\r\n\r\n{}")
        self.assertEqual(client.read_to_end().split(b"\r\n\r\n")[1], b'{"type":"hello"}\n{"type":"done"}\n')

    def test_connection_close_is_honoured(self):
        client = self.start().raw_http()
        client.send({}, "/v1/flood", "Connection: close\r\n")
        self.assertEqual(kinds(client.read_reply()), ["done"])
        self.assertEqual(client.read_to_end(), b"")

    def test_limits_and_malformed_requests(self):
        server, post, large = self.start(), b"POST /v1/hello HTTP/1.1\r\n", b"x" * (5 << 20)
        chunked = post + b"Transfer-Encoding: chunked\r\n\r\n"
        for name, sent, status in [
            ("a large body", post + b"Content-Length: %d\r\n\r\n" % len(large) + large, 413),
            ("one that is only announced", post + b"Expect: 100-continue\r\nContent-Length: 9999999999\r\n\r\n", 413),
            ("many chunks", chunked + (b"10000\r\n" + large[: 1 << 16] + b"\r\n") * 80, 413),
            ("an endless chunk line", chunked + b"1;" + large, 413),
            ("a long header", post + b"X: " + large, 413),
            ("many headers", post + b"X: y\r\n" * 10_000 + b"\r\n", 413),
            ("JSON lines", b'{"type": "hello"}\n', 400),
            ("a bad length", post + b"Content-Length: -1\r\n\r\n", 400),
            ("a body that ends early", post + b"Content-Length: 10\r\n\r\n{}", 400),
        ]:
            with self.subTest(name):
                client = server.raw_http()
                client.socket.sendall(sent)
                client.close_sending_half()
                response = client.read_response()
                self.assertEqual(response.status, status)
                self.assertEqual(kinds(response.events), ["too_large" if status == 413 else "bad_request"])
                self.assertEqual(client.read_to_end(), b"")

    def test_a_body_at_the_limit_is_taken(self):
        self.assertEqual(self.start().post("hello", b"{" + b" " * ((4 << 20) - 2) + b"}").status, 200)


class OriginsTest(FakeServerTest):
    def test_who_may_use_a_local_server(self):
        server = self.start("--allow-origin", "HTTPS://Game.example:443/, http://localhost:8060")
        own, rebound = f"127.0.0.1:{server.http_port}", f"rebound.example:{server.http_port}"
        for origin, host, allowed in [
            (None, own, True),
            (None, f"LOCALHOST:{server.http_port}", True),
            (None, f"[::1]:{server.http_port}", True),
            (None, "game.example", True),
            (f"http://{own}", own, True),
            ("https://game.example", own, True),
            ("http://localhost:8060", own, True),
            ("http://localhost:8061", own, False),
            ("http://game.example", own, False),
            ("https://game.example.foreign.example", own, False),
            ("null", own, False),
            (f"http://{rebound}", rebound, False),
            (None, rebound, False),
            (None, "127.0.0.1.rebound.example", False),
        ]:
            with self.subTest(origin=origin, host=host):
                headers = {"Host": host, **({"Origin": origin} if origin else {})}
                response = server.post("hello", {}, headers=headers)
                self.assertEqual(kinds(response.events), ["hello", "done"] if allowed else ["forbidden"])
                self.assertEqual(response.headers["Access-Control-Allow-Origin"], origin if allowed else None)
                self.assertEqual(server.http("GET", "/metrics", headers=headers).status, 200 if allowed else 403)
                self.assertEqual(server.websocket(headers=headers).status, 101 if allowed else 403)

    def test_preflight(self):
        headers = {"Origin": "https://any.example", "Access-Control-Request-Method": "POST"}
        self.assertEqual(self.start().http("OPTIONS", "/v1/hello", headers=headers).status, 403)
        response = self.start("--allow-origin", "*").http("OPTIONS", "/v1/hello", headers=headers)
        self.assertEqual(response.headers["Access-Control-Allow-Origin"], "https://any.example")
        self.assertIn("POST", response.headers["Access-Control-Allow-Methods"])

    def test_the_tcp_port_does_not_obey_the_body_of_a_web_request(self):
        server, body = self.start(), b'\n{"type": "hello"}\n'
        for opening in (b"POST / HTTP/1.1\r\nContent-Length: 19\r\n\r\n", b"\x16\x03\x01\x00\n"):
            client = server.tcp()
            client.socket.sendall(opening + body)
            reply = client.read_to_end()
            self.assertIn(b"HTTP has a port of its own", reply)
            self.assertNotIn(b"hello", reply)
            self.assertEqual(reply.startswith(b"HTTP/1.1 400 "), opening.startswith(b"POST"))
