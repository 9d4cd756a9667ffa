"""Drives Debian's headless Chromium through a pipe, by the DevTools protocol. It can reach only 127.0.0.1."""

import json
import os
import select
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tools.command import Json

CHROMIUM = [
    "chromium-headless-shell",
    "--remote-debugging-pipe",
    "--no-sandbox",  # Chromium does not start as root with a sandbox
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# Chromium reads fd 3 and writes fd 4.
ON_ITS_PIPE = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
TIMEOUT_SECONDS = 60
CTRL, SHIFT = 2, 8
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36}
KEY_CODES |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}

Point = tuple[float, float]


class BrowserError(Exception):
    pass


class Browser:
    def __init__(self, profile: Path) -> None:
        command = [*ON_ITS_PIPE, *CHROMIUM, f"--user-data-dir={profile}"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread, self.last_id = b"", 0
        self.events: list[Json] = []

    def close(self) -> None:
        self.process.communicate(timeout=TIMEOUT_SECONDS)  # Chromium exits when its pipe closes

    def receive(self) -> Json:
        assert self.process.stdout
        while b"\0" not in self.unread:
            if not select.select([self.process.stdout], [], [], TIMEOUT_SECONDS)[0]:
                raise BrowserError("Chromium is silent")
            if not (more := os.read(self.process.stdout.fileno(), 1 << 20)):
                raise BrowserError(f"{CHROMIUM[0]} has ended, or is not installed")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return dict(json.loads(message))

    def call(self, method: str, session: str | None = None, /, **params: Any) -> Json:
        assert self.process.stdin
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": params} | ({"sessionId": session} if session else {})
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.last_id:
            self.events.append(message)
        if "error" in message:
            raise BrowserError(f"{method}: {message['error']}")
        return dict(message["result"])

    def take_event(self, method: str, **wanted: Any) -> Json:
        """Waits for an event whose parameters include `wanted`, and removes it from the queue."""
        while True:
            for event in self.events:
                if event.get("method") == method and wanted.items() <= event["params"].items():
                    self.events.remove(event)
                    return dict(event["params"])
            self.events.append(self.receive())


class Tab:
    def __init__(self, browser: Browser, width: int, height: int) -> None:
        self.browser = browser
        target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = browser.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")
        self.resize(width, height)

    def call(self, method: str, **params: Any) -> Json:
        return self.browser.call(method, self.session, **params)

    def resize(self, width: int, height: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def visit(self, url: str) -> None:
        self.browser.events.clear()
        self.call("Page.navigate", url=url)
        self.browser.take_event("Page.loadEventFired")

    def evaluate(self, expression: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in reply:
            raise BrowserError(f"{expression}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def wait_for(self, expression: str) -> Any:
        deadline = time.monotonic() + TIMEOUT_SECONDS / 2
        while not (value := self.evaluate(expression)):
            if time.monotonic() > deadline:
                raise BrowserError(f"never true: {expression}\n{self.evaluate('document.body.innerText')}")
            time.sleep(0.02)
        return value

    def console_messages(self) -> list[str]:
        """Returns the console's messages and exceptions since the last visit, or since the last call."""
        self.evaluate("0")
        kinds = ("Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled")
        found = [event for event in self.browser.events if event.get("method") in kinds]
        self.browser.events = [event for event in self.browser.events if event not in found]
        return [str(event["params"]) for event in found if event["params"].get("entry", {}).get("level") != "verbose"]

    def mouse(self, kind: str, at: Point, button: str = "left", **more: Any) -> None:
        """The kinds are Pressed, Moved, Released and Wheel."""
        self.call("Input.dispatchMouseEvent", type=f"mouse{kind}", x=at[0], y=at[1], button=button, **more)

    def click(self, at: Point, count: int = 1, modifiers: int = 0) -> None:
        for kind in ("Pressed", "Released"):
            self.mouse(kind, at, clickCount=count, modifiers=modifiers)

    def drag(self, start: Point, end: Point, button: str = "left") -> None:
        self.mouse("Pressed", start, button, clickCount=1)
        self.mouse("Moved", end, button)
        self.mouse("Released", end, button, clickCount=1)

    def touch(self, starts: Sequence[Point], ends: Sequence[Point]) -> None:
        for kind, fingers in (("Start", starts), ("Move", ends), ("End", [])):
            points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(fingers)]
            self.call("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points)

    def tap(self, at: Point) -> None:
        for kind, points in (("Start", [{"x": at[0], "y": at[1]}]), ("End", [])):
            self.call("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points)

    def press(self, *keys: str, modifiers: int = 0) -> None:
        """Each key is a character, or one of KEY_CODES."""
        for key in keys:
            fields = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0), "modifiers": modifiers}
            text = "\r" if key == "Enter" else "" if key in KEY_CODES or modifiers & CTRL else key
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **fields)
            self.call("Input.dispatchKeyEvent", type="keyUp", **fields)

    def drop(self, at: Point, paths: Sequence[Path]) -> None:
        data = {"items": [], "files": [str(path.resolve()) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.call("Input.dispatchDragEvent", type=kind, x=at[0], y=at[1], data=data)
