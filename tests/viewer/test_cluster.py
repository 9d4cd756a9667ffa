"""The page as a server, and as a worker."""

import re

from tests.command.running import ENDLESS

SECRET = "open sesame, and quickly"


def join(page, port, secret):
    page.click("#cluster-tab", "#join-address")
    page.tab.press(*"127.0.0.1", "Enter", *str(port), "Enter", *secret, "Enter")


def test_a_server_lists_its_worker(page, cluster, monkeypatch):
    page.open("scene.glb").click("#cluster-tab")
    page.set("#serve-reach", "local")
    page.click("#start-server")
    port = re.search(r"Port\s+(\d+)", page.shows("#server-facts", "Port"))[1]
    assert not page.is_visible("#join"), "one role at a time"
    token, *command = page.copied("#copy-join-command")
    assert command == ["rutile", "work", f"127.0.0.1:{port}"]
    monkeypatch.setenv(*token.split("=", 1))
    worker = cluster.work(command[-1])
    assert "cpu" in page.shows("#workers li", "127.0.0.1")
    page.shows("#toasts", "joined")

    page.set("#samples", "1000000")
    page.click("#cluster-tab")
    page.shows("#server-facts", "Rendering")
    page.tab.wait_for(r"/[1-9][\d,]* units?/.test(document.querySelector('#workers').innerText)")
    worker.process.terminate()
    page.shows("#worker-count", "No workers")
    page.click("#stop-server")
    page.shows("#join")


def test_the_form_moves_on_with_enter_and_needs_a_port_of_digits(page):
    page.open(until="No scene").click("#cluster-tab", "#join-address")
    page.tab.press(*"127.0.0.1", "Enter")
    assert page.focused() == "join-port"
    page.tab.press("Enter")
    page.click("#join-cluster")
    assert page.focused() == "join-port"
    assert page.state()["cluster"] == {"role": "none"}
    page.tab.press(*"-7e0.x1", "Enter")
    assert page.get("#join-port", "value") == "701"
    assert page.focused() == "join-secret"


def test_a_worker_joins_traces_and_leaves(page, cluster, monkeypatch):
    monkeypatch.setenv("RUTILE_TOKEN", SECRET)
    server = cluster.serve(*ENDLESS)
    join(page.open(until="No scene"), server.port, SECRET)
    facts = page.shows("#worker-facts", "triangles")
    assert server.address in facts
    assert "Connected" in facts
    assert not page.is_visible("#serve"), "one role at a time"
    page.tab.wait_for(
        r"/Rendering[^]*Rendering[^]*[1-9][\d,]* units?/.test(document.querySelector('#working').innerText)"
    )
    assert page.focused() == "leave"
    page.tab.press("Enter")
    page.shows("#join")
    server.says("left")


def test_a_wrong_secret_raises_a_toast(page, cluster, monkeypatch):
    monkeypatch.setenv("RUTILE_TOKEN", SECRET)
    join(page.open(until="No scene"), cluster.serve().port, "open barley, and quickly")
    page.shows("#toasts .problem", "secret")
    page.shows("#join")
