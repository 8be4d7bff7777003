"""The same seq with the same request gets the same answer. Anything else is a conflict."""

import shutil
import unittest

from playing import CROSSING, PATIENT, Game, SessionTest, ask, of_type, pacing

from harness import encode, kinds

TURNS = [
    {"type": "commit", "seq": 1, "plan": CROSSING, "budget": PATIENT, "quests": 1},
    {"type": "report", "seq": 2, "action": CROSSING[0]},
    {"type": "report", "seq": 3, "state": {"add": ["(weary pilgrim)"]}},
    {"type": "rewind", "seq": 4, "steps": 2},
]


class SeqTest(SessionTest):
    def test_every_request_gets_its_answer_again_after_a_restart_and_an_edit(self):
        with self.start() as server:
            game = Game(server.tcp(), world="moor")
            requests = [{**turn, "session": game.id} for turn in TURNS]
            answers = [game.client.ask(request) for request in requests]
            self.assertEqual([answer[-1]["type"] for answer in answers], ["done"] * 4)
            self.assertEqual([game.client.ask(request) for request in requests], answers)
            status = game.get("status")
        with self.start() as server:
            game.client = server.websocket()
            self.assertEqual([game.client.ask(request) for request in requests], answers)
            self.assertEqual(game.get("status"), status)

        shutil.move(self.worlds / "moor", self.worlds / "fen")
        client = self.connect()
        for request, answer in zip(requests, answers):
            self.assertEqual(client.ask({**request, "id": "again"}), [{**event, "id": "again"} for event in answer])

    def test_a_request_is_the_same_however_it_is_spelled(self):
        game = self.open()
        answer = game.ask("report", seq=1, action=CROSSING[0], budget={"ms": 30000, "nodes": 5000})
        again = {"budget": {"nodes": 5000.0, "ms": 3e4}, "state": None, "action": " ( WALK  pilgrim home lane ) "}
        self.assertEqual(self.server.post("report", {**again, "seq": 1.0, "session": game.id.upper()}).events, answer)

    def test_anything_else_is_a_conflict_that_gives_the_seq(self):
        game = self.open()
        game.ask("report", seq=1, action=CROSSING[0])
        for kind, fields in [
            ("report", {"seq": 1, "action": CROSSING[1]}),
            ("report", {"seq": 1, "action": "(walk pilgrim homelane)"}),
            ("rewind", {"seq": 1, "steps": 1}),
            ("report", {"seq": 3, "action": CROSSING[1]}),
            ("report", {"seq": 0, "action": CROSSING[0]}),
            ("commit", {"seq": 2**63 - 1, "plan": CROSSING}),
        ]:
            events = game.ask(kind, **fields)
            self.assert_refused(events, "seq_conflict", "/seq")
            self.assertEqual(events[0]["seq"], 1)
        self.assertEqual(self.server.post("rewind", {"session": game.id, "seq": 1, "steps": 1}).status, 409)
        self.assertEqual(game.get("status")["seq"], 1)

    def test_requests_sent_without_waiting_run_in_order(self):
        with self.start("--workers", 4) as server:
            game = Game(server.tcp(), world="moor")
            requests = [pacing(game.id, seq) for seq in range(1, 101)] + [{"type": "status", "session": game.id}]
            game.client.send(b"\n".join(map(encode, requests)))
            self.assertEqual([game.client.read_reply()[0]["seq"] for _ in requests], [*range(1, 101), 100])

    def test_a_request_that_waits_its_turn_can_be_cancelled(self):
        game = self.open()
        requests = [pacing(game.id, 1), {**pacing(game.id, 2), "id": "b"}, {"type": "cancel", "request": "b"}]
        game.client.send(b"\n".join(map(encode, [*requests, {"type": "status", "session": game.id}])))
        events = [event for _ in range(4) for event in game.client.read_reply()]
        cancelled = "cancelled" in kinds(events)  # unless it had finished already
        self.assertEqual(of_type("session", events)[0]["seq"], 1 if cancelled else 2)

    def test_of_servers_that_race_for_a_seq_one_wins(self):
        with self.start() as first, self.start() as second:
            game = Game(first.tcp(), world="moor")
            clients = [first.tcp(), second.tcp(), first.tcp(), second.tcp()]
            for seq in range(1, 21):
                for number, client in enumerate(clients):
                    state = {"add": [f"(= (bells) {2 * seq + number // 2})"]}
                    client.send({"type": "report", "session": game.id, "seq": seq, "state": state, "budget": PATIENT})
                answers = [client.read_reply() for client in clients]
                self.assertEqual((answers[0], answers[2]), (answers[1], answers[3]))
                self.assertCountEqual([kinds(answer)[0] for answer in answers[::2]], ["changed", "seq_conflict"])
            self.assertEqual(ask(second.tcp(), "status", session=game.id)[0]["reports"], 20)


if __name__ == "__main__":
    unittest.main()
