"""Servers, workers, and the means to misbehave between them, all on loopback."""

import socket
import threading
from contextlib import suppress
from functools import cache

from tests.command.running import HANG_SECONDS, Process, read_json, rutile_json
from tools.packets import HEADER, SUMS, frame, join


class Server(Process):
    def listens(self):
        self.address, port = self.says(r"listening on (\S+:(\d+))$").groups()
        self.port = int(port)
        return self

    def stats(self):
        self.ends()
        return read_json("served.json")


class Cluster:
    """It ends whatever it started."""

    def __init__(self):
        self.started = []

    def serve(self, *flags, listen="127.0.0.1:0", output="served.pfm"):
        words = [
            "serve",
            "scene.glb",
            *(["--listen", listen] if listen else []),
            "-o",
            output,
            "--stats",
            "served.json",
        ]
        self.started.append(Server(*words, "--device", "none", "--threads", "1", *flags))
        return self.started[-1].listens()

    def serve_batch(self, *words):
        self.started.append(Server("serve", "--device", "none", *words, "--listen", "127.0.0.1:0", "--insecure"))
        return self.started[-1].listens()

    def work(self, address, *flags):
        self.started.append(Process("work", address, "--device", "cpu", "--threads", "1", *flags))
        return self.started[-1]

    def close(self):
        for each in self.started:
            each.process.kill()
            each.process.wait()


@cache
def kernel_id():
    return rutile_json("devices")["kernel_id"]


def frames(connection):
    with connection.makefile("rb") as stream:
        while header := stream.read(HEADER.size):
            kind, size = HEADER.unpack(header)
            yield kind, stream.read(size)


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), HANG_SECONDS)


def join_request(kernel=None, protocol=1):
    return join(kernel or kernel_id(), 64, 200000, protocol)


def count(kind, *relays):
    return sum(seen == kind for relay in relays for seen, _ in relay.seen)


class Relay:
    """Stands between one worker and an insecure server, and sends what `tamper` makes of one packet of a kind."""

    def __init__(self, server, tamper=None, kind=SUMS, number=1):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.listener.getsockname()[1]}"
        self.server, self.tamper, self.kind, self.number, self.seen = server, tamper, kind, number, []
        threading.Thread(target=self.run, daemon=True).start()

    def run(self):
        with self.listener:
            worker, _ = self.listener.accept()
        with worker, connect(self.server) as server:
            upwards = threading.Thread(target=self.carry, args=(worker, server), daemon=True)
            upwards.start()
            self.carry(server, worker)
            upwards.join()

    def carry(self, source, target):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):
            for kind, payload in frames(source):
                self.seen.append((kind, len(payload)))
                if kind == self.kind and self.tamper and count(kind, self) == self.number:
                    target.sendall(self.tamper(payload))
                    self.tamper = None
                else:
                    target.sendall(frame(kind, payload))
        with suppress(OSError):
            target.shutdown(socket.SHUT_WR)
