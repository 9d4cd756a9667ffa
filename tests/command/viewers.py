"""A viewer, asked as its page would ask it."""

import json
import os
import subprocess
from urllib.parse import quote

from tests.command.running import BUILD, HANG_SECONDS, Process, read_json
from tools.viewer import VIEWING_AT, ViewerClient


def run_in_shell(command):
    """Runs a command that the viewer gave, and returns its film's hash."""
    line = f"{command} -o copied.png --stats copied.json"
    subprocess.run(line, shell=True, check=True, env=os.environ | {"PATH": f"{BUILD}:{os.environ['PATH']}"})
    return read_json("copied.json")["film_hash"]


class Viewer(Process, ViewerClient):
    def __init__(self, *words):
        Process.__init__(self, "view", "--no-open", "--device", "cpu", *words)
        ViewerClient.__init__(self, self.says(VIEWING_AT)[1], HANG_SECONDS)

    def change(self, **options):
        changed = {name.replace("_", "-"): text for name, text in options.items()}
        return self.wait_until_done(self.post("change", options=changed)["revision"])

    def drop(self, files):
        """The first is the one to open."""
        self.post("drop/begin")
        for name, content in files.items():
            for start, end in ((0, 5), (5, None)):
                assert self.ask("PUT", f"drop/piece?name={quote(name)}&at={start}", content[start:end])[0] == 200
        return self.wait_until_done(self.post("drop/open", name=next(iter(files)))["revision"])

    def edit(self, *edits, **fields):
        return self.wait_until_done(self.post("edit", edits=edits, **fields)["revision"])

    def step(self, direction):
        return self.wait_until_done(self.post(direction)["revision"])

    def tree(self):
        return json.loads(self.get("document"))["tree"]

    def parts(self):
        return json.loads(self.get("parts"))

    def upload(self, name, content):
        self.post("drop/begin")
        assert self.ask("PUT", f"drop/piece?name={quote(name)}", content)[0] == 200
        return {"upload": self.post("drop/keep", name=name)["upload"]}

    def pick(self, x, y):
        while (found := self.post("pick", x=x, y=y)).get("is_pending"):
            self.until(lambda state: True)
        return found

    def render(self, **fields):
        before = self.state.get("result")
        self.post("render", **{"format": "png"} | fields)
        return self.until(lambda state: state["result"] != before)["result"]
