"""A viewer, asked as its page would ask it."""

import http.client
import json
from urllib.parse import quote

from tests.command.clusters import Process
from tests.command.running import HANG_SECONDS


class Viewer(Process):
    def __init__(self, *words):
        super().__init__("view", "--no-open", "--device", "cpu", *words)
        self.host, self.token = self.says(r"viewing at http://(\S+)/([0-9a-f]{32})/$").groups()
        self.state, self.png = {"serial": 0, "picture": None}, None

    def ask(self, method, route, body=None, headers=None, token=None):
        """The status and the body."""
        connection = http.client.HTTPConnection(self.host, timeout=HANG_SECONDS)
        try:
            connection.request(method, f"/{token or self.token}/{route}", body, headers or {})
            self.reply = connection.getresponse()
            return self.reply.status, self.reply.read()
        finally:
            connection.close()

    def get(self, route):
        status, body = self.ask("GET", route)
        assert status == 200, body
        return body

    def post(self, route, status=200, **fields):
        answer, body = self.ask("POST", route, json.dumps(fields))
        assert answer == status, body
        return json.loads(body)

    def until(self, holds):
        while True:
            seen = (self.state["picture"] or {"serial": 0})["serial"]
            line, png = self.get(f"next?state={self.state['serial']}&picture={seen}").split(b"\n", 1)
            before, self.state, self.png = self.state, json.loads(line), png or self.png
            if holds(self.state):
                return self.state
            assert self.state["serial"] != before["serial"], f"nothing more happens: {self.state}"

    def rests(self, revision=0):
        return self.until(lambda state: state["activity"] == "done" and state["revision"] >= revision)

    def change(self, **options):
        changed = {name.replace("_", "-"): text for name, text in options.items()}
        return self.rests(self.post("change", options=changed)["revision"])

    def drop(self, files):
        """The first is the one to open."""
        self.post("drop/begin")
        for name, content in files.items():
            for start, end in ((0, 5), (5, None)):
                assert self.ask("PUT", f"drop/piece?name={quote(name)}&at={start}", content[start:end])[0] == 200
        return self.rests(self.post("drop/open", name=next(iter(files)))["revision"])

    def render(self):
        before = self.state.get("result")
        self.post("render", format="png")
        return self.until(lambda state: state["result"] != before)["result"]
