"""Runs the scenarios in scripts/ in Godot, against the real server."""

import random
import re
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import godot3
from harness import AGLEY, HOST, ROOT, Server, eventually
from proxy import Cut, Proxy, TlsProxy

WORLDS = ROOT / "domains" / "goblin"


def urls(server):
    return [f"tcp://{HOST}:{server.tcp_port}", f"ws://{HOST}:{server.http_port}/v1/ws"]


def error(code, **fields):
    return {"type": "error", "code": code, "where": "", "message": "by the server", **fields}


def has_ended(pid):
    return not Path(f"/proc/{pid}/cwd").exists()


class GodotTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.project = cls.folder / "project"
        cls.server = cls.enterClassContext(Server("--worlds", cls.worlds()))
        godot3.make_project(cls.project)

    @classmethod
    def worlds(cls):
        return WORLDS

    def play(self, scenario, **settings):
        return godot3.run(self.project, scenario, **{"url": urls(self.server)[0], **settings})


class GameTest(GodotTest):
    def test_a_whole_game_across_a_restart(self):
        for transport in range(2):
            arguments = ["--worlds", WORLDS, "--store", self.folder / f"{transport}.db"]
            with self.subTest(transport), Server(*arguments).doomed() as first, ThreadPoolExecutor() as pool:
                game = pool.submit(
                    self.play, "games.across_a_restart", url=urls(first)[transport], pid=first.process.pid
                )
                eventually(lambda: first.process.poll() is not None or game.done(), "the game to kill the server")
                with Server(*arguments, "--http-port", first.http_port, "--tcp-port", first.tcp_port):
                    game.result()

    def test_four_worlds_though_every_change_is_resent(self):
        seen = set()

        def fault(request, ask):
            events, change = ask(), (request.get("session"), request.get("seq"))
            if "seq" in request and change not in seen and events[-1]["type"] == "done":
                seen.add(change)
                yield from events[:-1]
                raise Cut
            yield from events

        with Server("--worlds", ROOT / "domains") as server, Proxy(server, fault) as proxy:
            self.play("systems.four_worlds", url=proxy.url)
            self.play("systems.quest_progress", url=proxy.url)
        self.assertGreater(len(seen), 10)

    def test_the_first_story(self):
        client = self.project / "addons" / "agley" / "client" / "agley_client.gd"
        client.write_text(client.read_text().replace("7701", str(self.server.tcp_port)))
        self.assertRegex(
            self.play("games.first_story"), r"The goblin walks to the crossroads.\n(.+\n)*.*kills the goblin"
        )

    def test_the_demo_scene(self):
        printed = self.play("games.demo_scene")
        self.assertRegex(
            printed, r"(?s)Your goal.*11\. Walk.*kills the goblin.*winds time back.*\n1\. Walk to the bridge"
        )

    def test_a_child_process_ends_with_the_game(self):
        exported = {"AGLEY_TOKEN": "player-0123456789abcdef"}
        printed = self.play("games.child_process", exported=exported, program=AGLEY, worlds=WORLDS)
        eventually(lambda: has_ended(re.search(r"orphan (\d+)", printed)[1]), "the server to end")

    def test_a_child_process_is_denied_every_variable_that_it_reads(self):
        usage = subprocess.check_output([AGLEY, "serve", "--help"], text=True)
        script = (ROOT / "clients/godot/addons/agley/core/child_process.gd").read_text()
        self.assertEqual(set(re.findall(r"AGLEY_\w+", script)), set(re.findall(r"AGLEY_\w+", usage)))


class LivingTest(GodotTest):
    @classmethod
    def worlds(cls):
        for world in "domains/cove", "tests/web/worlds/alibi", "tests/sessions/downs":
            shutil.copytree(ROOT / world, cls.folder / "worlds" / Path(world).name)
        return cls.folder / "worlds"

    def test_turns_goals_edits_and_beliefs(self):
        self.play("living.requests")

    def test_schemes(self):
        self.play("authoring.schemes")

    def test_languages(self):
        self.play("authoring.languages")

    def test_the_coves_people_walk_while_the_player_stands_still(self):
        printed = self.play("living.demo_scene")
        self.assertRegex(
            printed, r"(?s)French boat.*The baker walks to the market.*Night falls.*You walk to the church"
        )


class RequestTest(GodotTest):
    def test_world_requests(self):
        self.play("requests.world_requests")

    def test_session_requests(self):
        self.play("requests.session_requests")

    def test_watching(self):
        self.play("authoring.watching")

    def test_long_events(self):
        for url in urls(self.server):
            self.play("requests.long_events", url=url)

    def test_errors(self):
        self.play("requests.errors")

    def test_a_session_that_did_not_open_repeats_why(self):
        self.play("requests.unopened_session")

    def test_addresses(self):
        tcp, http = self.server.tcp_port, self.server.http_port
        good = [f" TCP://LocalHost:{tcp}/ ", f"{HOST}:{tcp}", f"ws://{HOST}:{http}/v1/ws\r\n"]
        good += [f"ws://{HOST}:{http}", f"HTTP://{HOST}:{http}/", f"http://{HOST}:{http}/v1/ws"]
        good += [f"tcp://[::1]:{tcp}"] if "::1" in self.server.ready["hosts"] else []
        with socket.socket() as unused:
            unused.bind((HOST, 0))
            nobody = f"tcp://{HOST}:{unused.getsockname()[1]}"
            self.play("requests.addresses", good="|".join(good), nobody=nobody, http=f"tcp://{HOST}:{http}")

    def test_a_web_export_uses_a_websocket(self):
        client = self.project / "addons" / "agley" / "client" / "agley_client.gd"
        client.write_text(client.read_text().replace("7700", str(self.server.http_port)))
        self.play("requests.on_the_web", web=True)

    def test_a_certificate_of_the_games_own(self):
        with TlsProxy(self.server, self.folder) as proxy:
            self.play("requests.own_certificate", url=proxy.url, certificate=proxy.certificate)

    def test_tokens(self):
        player, designer = "player-0123456789abcdef", "designer-0123456789abcdef"
        with Server("--worlds", WORLDS, "--token", player, "--designer-token", designer) as server:
            for url in urls(server):
                self.play("requests.tokens", url=url, token=player, designer=designer)


class FaultTest(GodotTest):
    def through(self, scenario, fault, **options):
        """`fault` also gets how many requests of that type came before. Returns the count of each type."""
        counts = Counter()

        def counted(request, ask):
            counts[request["type"]] += 1
            return fault(request, ask, counts[request["type"]] - 1)

        with Proxy(self.server, counted, **options) as proxy:
            self.play(f"faults.{scenario}", url=proxy.url)
        return counts

    def test_a_packet_may_end_inside_a_character(self):
        self.through("split_characters", lambda request, ask, _: ask(), split=True)

    def test_each_event_comes_once_wherever_an_answer_is_cut(self):
        chance = random.Random(1)

        def fault(request, ask, before):
            events = ask()
            if "seq" in request and before % 4 < 3:
                yield from events[: chance.randrange(len(events))]
                raise Cut
            yield from events

        self.assertEqual(self.through("lost_answers", fault)["commit"], 4)

    def test_only_what_is_safe_is_sent_again(self):
        def fault(request, ask, before):
            kept = {"open": 0, "import": 1, "story": 3, "delete": 0}.get(request["type"]) if before < 2 else None
            yield from ask()[:kept]
            if kept is not None:
                raise Cut

        counts = self.through("repeated_if_safe", fault)
        self.assertEqual([counts[kind] for kind in ("open", "import", "story", "delete")], [3, 3, 1, 1])

    def test_the_client_outwaits_an_outage(self):
        def fault(request, ask, before):
            if (request["type"] == "report" and before < 25) or (request["type"] == "hello" and 1 <= before < 30):
                raise Cut
            return ask()

        self.assertEqual(self.through("long_outage", fault)["report"], 26)

    def test_the_game_hears_of_a_refusal_that_lasts(self):
        self.through("lasting_refusal", lambda request, ask, _: [error("store_failed")] if "seq" in request else ask())

    def test_control_characters_are_sent_as_json(self):
        def fault(request, ask, _):
            return [request, {"type": "done"}] if request["type"] == "echo" else ask()

        self.through("control_characters", fault)

    def test_a_long_save_goes_in_parts(self):
        parts = []
        opened = self.server.tcp().ask({"type": "open", "world": "goblin", "label": "long"})

        def fault(request, ask, _):
            if request["type"] != "import":
                return ask()
            parts.append(request)
            return opened if request["part"] == request["parts"] else [{"type": "done"}]

        self.through("long_save", fault)
        self.assertEqual([(part["part"], part.get("label")) for part in parts], [(1, None), (2, None), (3, "long")])
        self.assertEqual(len({part["key"] for part in parts}), 1)
        self.assertTrue("".join(part["save"] for part in parts) == "abcdefg" * 900000)

    def test_a_save_that_lost_a_message_is_not_delivered(self):
        def fault(request, ask, _):
            return [{**event, "save": event["save"][1:]} if event["type"] == "export" else event for event in ask()]

        self.through("broken_save", fault)

    def test_decimals_pass_both_ways(self):
        def fault(request, ask, _):
            if request.get("weight") != -0.125:
                return ask()
            return [{"type": "story", "cost": 1.75}, {"type": "story", "cost": 2}, {"type": "done"}]

        self.through("decimals", fault)

    def test_a_session_catches_up_after_a_change_of_unknown_fate(self):
        def fault(request, ask, _):
            events = ask()
            if request.get("seq") == 1:
                raise Cut
            return events

        self.through("giving_up", fault)

    def test_changes_behind_an_abandoned_one_fail_unsent(self):
        for code in ("store_failed", "disconnected"):
            reports = []

            def fault(request, ask):
                if request["type"] == "report":
                    reports.append(request["action"])
                    if len(reports) <= 3:
                        if code == "disconnected":
                            raise Cut
                        return [error(code)]
                return ask()

            with self.subTest(code), Proxy(self.server, fault) as proxy:
                self.play("faults.queued_changes", url=proxy.url, code=code)
                self.assertEqual(reports, ["(walk goblin tower crossroads)"] * 4)

    def test_a_silent_connection_is_replaced(self):
        self.through(
            "silence", lambda request, ask, before: [] if (request["type"], before) == ("worlds", 0) else ask()
        )

    def test_passing_errors_are_retried(self):
        refusals, times = [error("rate_limited", retry_after_ms=200), error("busy"), error("store_failed")], []

        def fault(request, ask, before):
            if request["type"] == "report" and before < len(refusals):
                times.append(time.monotonic())
                return [refusals[before]]
            return [error("busy")] if request["type"] == "look" or (request["type"], before) == ("hello", 0) else ask()

        self.assertEqual(self.through("passing_errors", fault)["look"], 3)
        self.assertGreater(times[1] - times[0], 0.15)

    def test_events_of_later_releases_become_signals(self):
        omen = [{"type": "omen", "ravens": [1.0]}, {"type": "more", "of": "omen", "field": "ravens", "items": [2.5, 3]}]

        def fault(request, ask, _):
            changed, *rest = ask()
            return [changed, *omen, rest[-1]] if request["type"] == "report" else [changed, *rest]

        self.through("further_events", fault)

    def test_cancel_names_the_request(self):
        def fault(request, ask, _):
            if request["type"] == "cancel":
                return [error("cancelled", id=request["request"]), *ask()]
            return [] if request["type"] == "story" else ask()

        self.through("cancelling", fault)


if __name__ == "__main__":
    unittest.main()
