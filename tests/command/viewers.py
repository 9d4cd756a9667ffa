"""A viewer, asked as its page would ask it."""

from urllib.parse import quote

from tests.command.running import HANG_SECONDS, Process
from tools.viewer import VIEWING_AT, ViewerClient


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

    def render(self):
        before = self.state.get("result")
        self.post("render", format="png")
        return self.until(lambda state: state["result"] != before)["result"]
