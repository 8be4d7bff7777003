"""Tokens, roles, and each client's share of the server."""

import json
import time
import unittest

from harness import ROOT, Server, encode, eventually, kinds, run_agley

WORLDS = ("--worlds", ROOT / "domains" / "goblin")
PLAYER, DESIGNER = "players-own-secret", "designers-own-secret"
WORLDS_REQUEST = {"type": "worlds"}


def hello(token):
    return {"type": "hello", "token": token}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def ending(events):
    return kinds(events)[-1]


class TokenTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        arguments = ("--token", PLAYER, "--max-player-ms", 500, "--log-level", "debug")
        variables = {"AGLEY_DESIGNER_TOKEN": f"{DESIGNER}\r\n"}
        cls.server = cls.enterClassContext(Server(*WORLDS, *arguments, variables=variables))

    def tearDown(self):
        self.assertNotIn("own-secre", self.server.log())

    def admitted(self, token):
        client = self.server.tcp()
        self.assertEqual(ending(client.ask(hello(token))), "done")
        return client

    def test_a_stranger_gets_no_request_of_any_type(self):
        types = self.admitted(PLAYER).ask({"type": "hello"})[0]["requests"]
        for client in self.server.tcp(), self.server.websocket():
            for kind in types:
                self.assertEqual(kinds(client.ask({"type": kind})), ["unauthorized"], kind)
        for kind in types:
            response = self.server.post(kind, {})
            self.assertEqual((response.status, response.headers["WWW-Authenticate"]), (401, "Bearer"), kind)

    def test_hello_admits_its_connection_and_what_is_pipelined_behind_it(self):
        for client in self.server.tcp(), self.server.websocket():
            client.send(hello(PLAYER))
            client.send({"type": "describe", "world": "goblin"})
            self.assertEqual(client.read_reply()[0]["role"], "player")
            self.assertEqual(ending(client.read_reply()), "done")
            self.assertEqual(client.ask({"type": "hello"})[0]["role"], "player")
            self.assertEqual(client.ask(hello(DESIGNER))[0]["role"], "designer")
        self.assertEqual(ending(self.server.tcp().ask(WORLDS_REQUEST)), "unauthorized")

    def test_a_token_that_is_nearly_right_ends_the_admission(self):
        for token in PLAYER[:-1], PLAYER + "s", PLAYER * 2, PLAYER.upper(), PLAYER + "\0", "p":
            client = self.admitted(PLAYER)
            self.assertEqual(kinds(client.ask(hello(token))), ["unauthorized"], token)
            self.assertEqual(kinds(client.ask(WORLDS_REQUEST)), ["unauthorized"], token)

    def test_a_misplaced_token_is_refused_and_not_repeated(self):
        client = self.server.tcp()
        for request in hello([PLAYER]), {"type": "hello", "tokn": PLAYER}, encode(hello(PLAYER))[:-1]:
            (error,) = client.ask(request)
            self.assertIn(error["code"], ("bad_request", "bad_json"))
            self.assertNotIn(PLAYER, error["message"])
        self.assertEqual(self.server.http("GET", f"/v1/worlds?token={PLAYER}").status, 401)
        self.assertEqual(self.server.http("GET", f"/nowhere?token={PLAYER}").status, 404)

    def test_over_http_each_request_shows_its_own_token(self):
        client = self.server.raw_http()
        for header, expected in (f"Bearer {PLAYER}", "done"), ("", "unauthorized"), (f"bearer  {PLAYER} ", "done"):
            client.send({}, "/v1/worlds", f"Authorization: {header}\r\n" if header else "")
            self.assertEqual(ending(client.read_reply()), expected)
        client.send(hello(DESIGNER), "/v1/hello")
        self.assertEqual(ending(client.read_reply()), "done")
        client.send({}, "/v1/worlds", f"Authorization: Basic {PLAYER}\r\n")
        self.assertEqual(ending(client.read_reply()), "unauthorized")

    def test_a_websockets_handshake_may_carry_the_token(self):
        self.assertEqual(ending(self.server.websocket(headers=bearer(PLAYER)).ask(WORLDS_REQUEST)), "done")

    def test_what_each_route_needs(self):
        for path, statuses in {
            "/": [200, 200, 200],
            "/healthz": [200, 200, 200],
            "/v1/worlds": [401, 200, 200],
            "/metrics": [401, 403, 200],
        }.items():
            callers = {}, bearer(PLAYER), bearer(DESIGNER)
            self.assertEqual([self.server.http("GET", path, headers=each).status for each in callers], statuses, path)

    def test_a_player_reaches_a_session_only_by_its_id(self):
        player, designer = self.admitted(PLAYER), self.admitted(DESIGNER)
        session = player.ask({"type": "open", "world": "goblin"})[0]["session"]
        for request in {"type": "sessions"}, {"type": "reload", "world": "goblin"}:
            self.assertEqual(kinds(player.ask(request)), ["forbidden"])
            self.assertEqual(ending(designer.ask(request)), "done")
        for kind in "transcript", "export", "delete":
            self.assertEqual(ending(player.ask({"type": kind, "session": session})), "done")

    def test_a_player_has_a_lower_ceiling(self):
        request = {**json.loads((ROOT / "domains/goblin/errand.json").read_text()), "type": "story"}
        request["budget"] = {"ms": 30000}
        player, designer = self.admitted(PLAYER), self.admitted(DESIGNER)
        self.assertEqual(player.ask({"type": "hello"})[0]["limits"]["max_ms"], 500)
        self.assertEqual(kinds(player.ask(request)), ["too_large"])
        self.assertEqual(ending(designer.ask(request)), "done")

    def test_the_servers_own_page_works_under_any_name_and_no_other_does(self):
        for origin, status in ("https://playtest.example", 200), ("https://elsewhere.example", 403):
            headers = {"Host": "playtest.example", "Origin": origin}
            self.assertEqual(self.server.post("worlds", {}, headers={**headers, **bearer(PLAYER)}).status, status)
        preflight = self.server.http("OPTIONS", "/v1/worlds")
        self.assertIn("Authorization", preflight.headers["Access-Control-Allow-Headers"])


class TokenSettingsTest(unittest.TestCase):
    def test_the_roles_with_fewer_than_two_tokens(self):
        for flags, roles in (
            ((), ["designer", "designer", "designer"]),
            (("--token", PLAYER), ["unauthorized", "player", "unauthorized"]),
            (("--designer-token", PLAYER), ["player", "designer", "unauthorized"]),
            (("--token", PLAYER, "--designer-token", PLAYER), ["unauthorized", "designer", "unauthorized"]),
        ):
            with Server(*WORLDS, *flags) as server:
                answers = [server.tcp().ask(hello(token))[0] for token in ("", PLAYER, "wrong")]
                self.assertEqual([each.get("role") or each["code"] for each in answers], roles, flags)

    def test_a_players_ceiling_without_tokens_is_warned_of(self):
        with Server(*WORLDS, "--max-player-ms", 200) as server:
            server.await_log("--max-player-ms limits nobody")

    def test_a_bad_setting_stops_the_start_without_showing_a_token(self):
        for flag, value in ("--token", " "), ("--token", "a secret"), ("--designer-token", "secreté"):
            result = run_agley("serve", flag, value)
            self.assertEqual(result.returncode, 2)
            self.assertIn(f"{flag} (or AGLEY_", result.stderr)
            self.assertNotIn("secret", result.stderr)
        self.assertNotIn(PLAYER, run_agley("serve", "--help", AGLEY_TOKEN=PLAYER).stdout)
        for variable in "AGLEY_TOKEN", "AGLEY_DESIGNER_TOKEN":
            result = run_agley("serve", *WORLDS, **{variable: ""})
            self.assertEqual((result.returncode, f"{variable} is empty" in result.stderr), (2, True))
        for network in "nginx", "10.0.0.0/33":
            result = run_agley("serve", *WORLDS, "--trust-proxy", network)
            self.assertEqual(result.returncode, 2)
            self.assertIn(f'not "{network}"', result.stderr)


class LimitTest(unittest.TestCase):
    def start(self, *arguments):
        return self.enterContext(Server(*WORLDS, "--max-rate", 1, "--max-burst", 2, *arguments))

    def first_refusal(self, ask):
        """However slow the machine is, it makes more than one request a second."""
        return next(events[0] for events in (ask() for _ in range(100)) if ending(events) == "rate_limited")

    def test_a_client_has_one_rate_over_all_its_connections_and_is_told_how_long_to_wait(self):
        server = self.start()
        client = server.tcp()
        self.assertEqual([ending(client.ask(WORLDS_REQUEST)) for _ in range(2)], ["done", "done"])
        error = self.first_refusal(lambda: server.websocket().ask(WORLDS_REQUEST))
        self.assertTrue(0 < error["retry_after_ms"] <= 1000, error)
        self.assertEqual(ending(client.ask({"type": "cancel", "request": "1"})), "done")
        time.sleep(error["retry_after_ms"] / 1000)
        self.assertEqual(ending(client.ask(WORLDS_REQUEST)), "done")
        response = next(each for each in (server.post("worlds", {}) for _ in range(100)) if each.status == 429)
        self.assertEqual(response.headers["Retry-After"], "1")

    def test_guesses_at_a_token_are_limited(self):
        client = self.start("--token", PLAYER).tcp()
        self.first_refusal(lambda: client.ask(hello("wrong")))

    def test_a_trusted_proxy_names_its_clients(self):
        server = self.start("--trust-proxy", "10.0.0.0/8,127.0.0.0/24", "--max-client-connections", 1)

        def over_http(addresses):
            return server.post("worlds", {}, headers={"X-Forwarded-For": addresses}).events

        def over_tcp(address):
            client = server.tcp()
            client.send(f"PROXY TCP4 {address} 192.0.2.200 50000 7701\r".encode())
            return client.ask(WORLDS_REQUEST)

        claims = iter(range(100))
        self.first_refusal(lambda: over_http(f"198.51.100.{next(claims)}, 192.0.2.1"))
        self.first_refusal(lambda: over_http(f"2001:db8::{next(claims)}"))
        self.first_refusal(lambda: over_tcp("192.0.2.2"))
        for number in range(10, 30):
            self.assertEqual(ending(over_http(f"192.0.2.{number}")), "done")
            self.assertEqual(ending(over_tcp(f"192.0.2.{number}")), "done")
        server.await_log("tcp 192.0.2.29 type=worlds")

    def test_nobody_else_is_believed(self):
        server = self.start("--trust-proxy", "127.0.1.0/24,2001:db8::1")
        claims = iter(range(100))
        self.first_refusal(
            lambda: server.post("worlds", {}, headers={"X-Forwarded-For": f"192.0.2.{next(claims)}"}).events
        )
        client = server.tcp()
        client.send(b"PROXY TCP4 192.0.2.1 192.0.2.200 50000 7701\r")
        client.send(b"POST / HTTP/1.1\r")
        self.assertIn(b"HTTP has a port of its own", client.read_to_end())
        self.assertNotIn("192.0.2.", server.log())

    def test_a_client_has_only_so_many_connections(self):
        server = self.enterContext(Server(*WORLDS, "--max-client-connections", 2))
        first, second = server.tcp(), server.websocket()
        self.assertEqual(ending(first.ask(WORLDS_REQUEST)), "done")
        self.assertIn("this client has 2 connections", server.tcp().read()["message"])
        first.close()
        eventually(lambda: ending(server.tcp().ask(WORLDS_REQUEST)) == "done", "room for another connection")
        self.assertEqual(ending(second.ask(WORLDS_REQUEST)), "done")
