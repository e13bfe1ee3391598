"""Debian's Firefox, which Playwright cannot drive, through Marionette: JSON messages, each after its length."""

import json
import socket
import subprocess
from contextlib import contextmanager

from tests.servers import free_port, listens, wait_until

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self._ask("NewSession", timeouts={"implicit": 60_000})

    def _receive(self):
        return json.loads(self._stream.read(int(b"".join(iter(lambda: self._stream.read(1) or b":", b":")))))

    def _ask(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _kind, _number, error, result = self._receive()
        assert error is None, error
        return result.get("value")

    def _element(self, selector):
        return self._ask("FindElement", using="css selector", value=selector)[_ELEMENT]

    def go_to(self, address):
        self._ask("Navigate", url=address)

    def click(self, selector):
        self._ask("ElementClick", id=self._element(selector))

    def type(self, selector, text):
        self._ask("ElementSendKeys", id=self._element(selector), text=text)

    def shows(self, selector, text):
        wait_until(lambda: text in self._ask("GetElementText", id=self._element(selector)), f"“{text}”")


@contextmanager
def firefox(program, profile):
    profile.mkdir()
    port = free_port()
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: listens(port), "Firefox")
            with socket.create_connection(("127.0.0.1", port), timeout=90) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.kill()
