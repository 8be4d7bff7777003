"""The life cycle and the framing, as version 3.17 of the specification has them."""

import unittest

from editor import Editor, EditorTest, Refused, position


class ProtocolTest(EditorTest):
    def code_of(self, editor, method, **params):
        with self.assertRaises(Refused) as caught:
            editor.ask(method, **params)
        return caught.exception.code

    def test_requests_are_refused_before_initialize_and_after_shutdown(self):
        early = Editor(self.folder, initialize=False)
        self.assertEqual(self.code_of(early, "textDocument/hover"), -32002)
        early.tell("exit")
        self.assertEqual((early.process.wait(), early.quit()), (1, 1))

        self.assertEqual(self.code_of(self.editor, "initialize", capabilities={}), -32600)
        self.assertIsNone(self.editor.ask("shutdown"))
        self.assertEqual(self.code_of(self.editor, "textDocument/hover"), -32600)
        self.editor.tell("exit")
        self.assertEqual(self.editor.process.wait(), 0)

    def test_it_offers_only_what_the_client_can_take(self):
        self.assertIs(self.editor.offered["capabilities"]["renameProvider"], True)
        watches = {"didChangeWatchedFiles": {"dynamicRegistration": True}}
        able = Editor(self.folder, {"textDocument": {"rename": {"prepareSupport": True}}, "workspace": watches})
        self.addCleanup(able.quit)
        self.assertEqual(able.offered["capabilities"]["renameProvider"], {"prepareProvider": True})
        request = able.wait_for(lambda message: message.get("method") == "client/registerCapability")
        self.assertEqual(request["params"]["registrations"][0]["method"], "workspace/didChangeWatchedFiles")
        able.write({"id": request["id"], "result": None})
        able.write({"id": "last", "method": "shutdown"})
        self.assertEqual(able.wait_for(lambda message: True), {"jsonrpc": "2.0", "id": "last", "result": None})

    def test_a_bad_message_is_answered_and_the_next_is_served(self):
        editor = self.editor
        for body, code in ((b"{", -32700), (b"[]", -32600), (b" " * (2**25 + 1), -32600)):
            editor.write(body)
            reply = editor.wait_for(lambda message: "error" in message)
            self.assertEqual((reply["id"], reply["error"]["code"]), (None, code))
        self.assertEqual(self.code_of(editor, "$/unheard-of"), -32601)
        self.assertEqual(self.code_of(editor, "textDocument/hover", textDocument={"uri": 1}), -32602)
        document = {"uri": editor.uri("domain.pddl")}
        where = {"line": -1, "character": 0}
        self.assertEqual(self.code_of(editor, "textDocument/hover", textDocument=document, position=where), -32602)
        editor.tell("textDocument/didChange", textDocument=document, contentChanges=[])
        editor.tell("$/unheard-of")
        self.assertIsNone(
            editor.ask("textDocument/hover", textDocument=document, position={"line": 99, "character": 99})
        )

    def test_input_that_has_no_frames_ends_it(self):
        self.editor.process.stdin.write(b"hello\r\n\r\n")
        self.editor.process.stdin.flush()
        self.assertEqual(self.editor.process.wait(), 1)
        self.assertIn(b"no Content-Length", self.editor.process.stderr.read())

    def test_a_waiting_request_can_be_cancelled(self):
        # The cancellation is read ahead, while three long answers are still to be worked out.
        editor = self.editor
        editor.replace("problem.pddl", "lamp", " ".join(f"lamp{number}" for number in range(3000)) + " lamp")
        outline = {
            "method": "textDocument/documentSymbol",
            "params": {"textDocument": {"uri": editor.uri("problem.pddl")}},
        }
        requests = [{**outline, "id": f"r{number}"} for number in range(4)]
        editor.write(*requests, {"method": "$/cancelRequest", "params": {"id": "r3"}})
        self.assertIn("result", editor.wait_for(lambda message: message.get("id") == "r2"))
        self.assertEqual(editor.wait_for(lambda message: message.get("id") == "r3")["error"]["code"], -32800)

    def test_a_change_may_be_a_range(self):
        editor = self.editor
        editor.type("problem.pddl")
        text = editor.text("problem.pddl")
        at = text.index("ada mill")
        change = {"range": {"start": position(text[:at]), "end": position(text[: at + 3])}, "text": "eve"}
        editor.buffers[self.folder / "problem.pddl"] = text.replace("ada mill", "eve mill")
        editor.versions["problem.pddl"] = 2
        document = {"uri": editor.uri("problem.pddl"), "version": 2}
        editor.tell("textDocument/didChange", textDocument=document, contentChanges=[change])
        self.assertEqual(editor.errors("problem.pddl"), [("eve", 'unknown object "eve"')])


if __name__ == "__main__":
    unittest.main()
