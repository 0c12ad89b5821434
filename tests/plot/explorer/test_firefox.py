"""The page in Firefox, if it is installed. Playwright needs its own build, so this uses Marionette."""

import json
import shutil
import socket
import subprocess
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

import sociograph as sg
from tests.waiting import HANG_SECONDS

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0}  # no network


@pytest.fixture
def send(tmp_path):
    """A function that sends a WebDriver command to a new headless Firefox, and gives the answer."""
    if not FIREFOX:
        pytest.skip("there is no Firefox on PATH")
    (profile := tmp_path / "profile").mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = next(int(line.split()[-1]) for line in process.stdout if "Listening on port" in line)
            with socket.create_connection(("127.0.0.1", port)) as link, link.makefile("rb") as answers:

                def receive():
                    return json.loads(answers.read(int(b"".join(iter(lambda: answers.read(1), b":")))))

                def send(name, **parameters):
                    message = json.dumps([0, 0, f"WebDriver:{name}", parameters])
                    link.sendall(f"{len(message)}:{message}".encode())
                    *_, error, answer = receive()
                    assert error is None, error
                    return answer.get("value")

                receive()  # the greeting
                send("NewSession", timeouts=dict.fromkeys(["implicit", "script"], 1000 * HANG_SECONDS))
                yield send
        finally:
            process.terminate()


def test_the_page_opens_and_answers_a_click(send, tmp_path):
    def run(script):
        return send("ExecuteScript", script=f"return {script}", args=[])

    graph = sg.datasets.les_miserables()
    sg.explore(graph, color="teal", foci="Fantine").save(path := tmp_path / "page.html")
    send("Navigate", url=path.as_uri())
    send("FindElement", using="css selector", value="#stage[aria-busy=false]")
    x, y = map(round, run("window.locateNode('Valjean')"))
    click = [{"type": "pointerMove", "x": x, "y": y}]
    click += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": click}])
    send("FindElement", using="css selector", value="#foci li + li")

    name, score = run(
        "[...document.querySelectorAll('#related :is(.name, data)')].map(at => at.value ?? at.textContent)"
    )[:2]
    assert float(score) == pytest.approx(sg.spread_activation(graph, ["Fantine", "Valjean"])[name], rel=1e-9)
    assert "focus=Fantine&focus=Valjean" in send("GetCurrentURL")
    run("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    screen = Image.open(BytesIO(b64decode(send("TakeScreenshot", full=False))))
    assert screen.convert("RGB").getpixel((x, y)) == (0, 128, 128)
