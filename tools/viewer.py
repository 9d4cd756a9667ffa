"""An HTTP client that talks to `rutile view` as its page does."""

import json
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tools.command import Json

VIEWING_AT = r"viewing at (http://\S+/[0-9a-f]{32}/)$"


class ViewerClient:
    def __init__(self, url: str, timeout_seconds: float | None = None) -> None:
        self.url, self.timeout_seconds = url, timeout_seconds
        self.host, self.token = urlsplit(url).netloc, urlsplit(url).path.strip("/")
        self.state: Json = {"serial": 0, "picture": None}
        self.png: bytes | None = None

    def ask(
        self,
        method: str,
        route: str,
        body: str | bytes | None = None,
        headers: dict[str, str] | None = None,
        token: str | None = None,
    ) -> tuple[int, bytes]:
        """Sends one request, and returns the status and the body."""
        with closing(HTTPConnection(self.host, timeout=self.timeout_seconds)) as connection:
            connection.request(method, f"/{token or self.token}/{route}", body, headers or {})
            self.reply = connection.getresponse()
            return self.reply.status, self.reply.read()

    def get(self, route: str) -> bytes:
        status, body = self.ask("GET", route)
        assert status == 200, body
        return body

    def post(self, route: str, status: int = 200, **fields: object) -> Json:
        answer, body = self.ask("POST", route, json.dumps(fields))
        assert answer == status, body
        return dict(json.loads(body))

    def until(self, holds: Callable[[Json], object]) -> Json:
        """Waits for the next state for which `holds` is true."""
        while True:
            seen = (self.state["picture"] or {"serial": 0})["serial"]
            line, png = self.get(f"next?state={self.state['serial']}&picture={seen}").split(b"\n", 1)
            before, self.state, self.png = self.state, dict(json.loads(line)), png or self.png
            if holds(self.state):
                return self.state
            assert self.state["serial"] != before["serial"], f"nothing more happens: {self.state}"

    def wait_until_done(self, revision: int = 0) -> Json:
        return self.until(lambda state: state["activity"] == "done" and state["revision"] >= revision)
