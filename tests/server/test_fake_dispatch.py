"""Workers, the queue, cancellation, and clients that leave or do not read."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

from harness import FakeServerTest, kinds

PAST_THE_PROBE_S = 0.3


class WorkersTest(FakeServerTest):
    def test_requests_on_one_connection_overlap(self):
        server = self.start("--workers", 2)
        for name, client in (("tcp", server.tcp()), ("websocket", server.websocket())):
            self.hold(self.hold(client, f"{name} 1"), f"{name} 2")
            for gate in (f"{name} 2", f"{name} 1"):
                self.open(server, gate)
                self.assertEqual(client.read(), {"id": gate, "type": "done"})

    def test_busy_workers_stall_no_connection(self):
        server = self.start("--workers", 3)
        for name in "abc":
            self.hold(server.tcp(), name)
        self.assert_answers(server.tcp())
        self.assert_answers(server.websocket())
        self.assertEqual(server.metric("agley_requests_running"), 3)

    def test_the_queue_is_bounded_and_keeps_its_order(self):
        server = self.start("--workers", 1, "--max-queued", 2)
        client = self.hold(server.tcp(), "a")
        for name in "bcd":
            client.send({"id": name, "type": "flood"})
        refused = client.read()
        self.assertEqual((refused["id"], refused["code"]), ("d", "busy"))
        response = server.post("flood", {})
        self.assertEqual((response.status, response.headers["Retry-After"]), (503, "1"))
        self.assertEqual(server.metric("agley_requests_queued"), 2)
        self.open(server, "a")
        self.assertEqual([client.read() for _ in "abc"], [{"id": name, "type": "done"} for name in "abc"])

    def test_time_that_ends_in_the_queue_is_busy_without_waiting_for_a_worker(self):
        server = self.start("--workers", 1)
        client = self.hold(server.tcp(), "a")
        self.assertEqual(kinds(client.ask({"type": "flood", "ms": 20})), ["busy"])
        self.assertEqual(server.metric("agley_requests_queued"), 0)

    def test_a_request_gives_way_at_half_time_only_while_more_keep_coming(self):
        server = self.start("--workers", 1)
        client = self.hold(server.tcp(), "a")
        self.assertIn("time ran out", client.ask({"type": "flood", "ms": 20})[0]["message"])
        client.send({"id": "old", "type": "flood", "ms": 2000})
        while (event := client.ask({"id": "new", "type": "flood", "ms": 5})[0])["id"] == "new":
            pass
        self.assertIn("more keep coming", event["message"])

    def test_one_connection_cannot_fill_the_queue(self):
        server = self.start("--workers", 3, "--max-in-flight", 2)
        client = self.hold(self.hold(server.tcp(), "a"), "b")
        self.assertEqual(kinds(client.ask({"type": "flood"})), ["busy"])
        self.assertEqual(kinds(server.tcp().ask({"type": "flood"})), ["done"])
        client.send({"type": "cancel", "request": "a"})
        self.assertCountEqual(kinds([client.read(), client.read()]), ["done", "cancelled"])
        self.assertEqual(kinds(client.ask({"type": "flood"})), ["done"])

    def test_every_request_ends_exactly_once_in_a_crowd(self):
        server = self.start("--workers", 2, "--max-queued", 8, "--log-level", "off")

        def play(seed):
            chance, client = random.Random(seed), server.websocket() if seed % 2 else server.tcp()
            events = {}
            for number in range(100):
                events[f"r{number}"] = []
                client.send({"id": f"r{number}", "type": "flood", "count": 3, "ms": chance.choice([0, 1, 1000])})
                if chance.random() < 0.3:
                    events[f"c{number}"] = []
                    client.send({"id": f"c{number}", "type": "cancel", "request": f"r{number}"})
            for _ in events:
                for event in client.read_reply():
                    events[event["id"]].append(event)
            for reply in events.values():
                self.assertEqual([event["index"] for event in reply[:-1]], list(range(len(reply) - 1)))
                self.assertIn(kinds(reply)[-1], ("done", "busy", "cancelled"))
            self.assert_answers(client)

        with ThreadPoolExecutor(6) as pool:
            list(pool.map(play, range(6)))
        server.await_metric("agley_requests_running", 0)


class CancelTest(FakeServerTest):
    def test_a_queued_request_and_a_running_one(self):
        client = self.hold(self.start("--workers", 1).tcp(), "running")
        client.send({"id": "queued", "type": "hold"})
        for name in ("queued", "running"):
            client.send({"id": "c", "type": "cancel", "request": name})
            events = {event["id"]: event for event in (client.read(), client.read())}
            self.assertEqual(kinds([events[name], events["c"]]), ["cancelled", "done"])
            self.assertIs(events["c"]["found"], True)

    def test_a_request_of_another_connection_is_out_of_reach(self):
        server = self.start()
        owner = self.hold(server.tcp(), "a")
        self.assertEqual(server.tcp().ask({"type": "cancel", "request": "a"}), [{"type": "done", "found": False}])
        self.open(server, "a")
        self.assertEqual(owner.read()["type"], "done")

    def test_a_client_that_is_gone_frees_its_worker(self):
        server = self.start()
        for connect in (server.tcp, server.websocket, server.raw_http):
            for leave in ("close", "reset"):
                with self.subTest(transport=connect.__name__, leave=leave):
                    client = connect()
                    client.send({"type": "hold", "gate": "never", "quiet": True})
                    server.await_metric("agley_requests_running", 1)
                    getattr(client, leave)()
                    server.await_metric("agley_requests_running", 0)

    def test_a_client_that_leaves_in_the_middle_of_an_http_reply(self):
        server = self.start()
        client = server.raw_http()
        client.send({"gate": "never"})
        client.begin_response().readline()
        client.close()
        server.await_log("result=cancelled")

    def test_a_half_closed_client_gets_its_whole_reply(self):
        server = self.start("--workers", 4)
        clients = [(connect(), quiet) for connect in (server.tcp, server.raw_http) for quiet in (True, False)]
        for client, quiet in clients:
            client.send({"type": "hold", "gate": "a", "quiet": quiet})
            client.close_sending_half()
        time.sleep(PAST_THE_PROBE_S)
        self.open(server, "a")
        for client, quiet in clients:
            self.assertEqual(kinds(client.read_reply()), ["done"] if quiet else ["started", "done"])
            self.assertEqual(client.read_to_end(), b"")


class SlowReaderTest(FakeServerTest):
    def test_a_client_that_pauses_holds_no_worker_and_loses_nothing(self):
        server = self.start("--workers", 1, "--max-unsent-bytes", 64 << 20)
        client = server.tcp()
        client.send({"type": "flood", "count": 600, "bytes": 20_000})
        client.close_sending_half()
        server.await_log("result=done")
        self.assertEqual(kinds(server.tcp().ask({"type": "flood"})), ["done"])
        self.assertEqual([event.get("index") for event in client.read_reply()], [*range(600), None])

    def test_a_client_that_never_reads_is_dropped(self):
        server = self.start("--workers", 1, "--max-unsent-bytes", 65536)
        for count, connect in enumerate((server.tcp, server.websocket, server.raw_http), 1):
            request = {"type": "flood", "count": 1_000_000_000, "bytes": 20_000}
            connect().send(request)
            server.await_metric('agley_connections_dropped_total{reason="slow_reader"}', count)
            self.assertEqual(kinds(server.tcp().ask({"type": "flood"})), ["done"])
