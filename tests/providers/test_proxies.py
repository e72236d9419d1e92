"""Which proxy an address is reached through. Every proxy here is a stand-in on 127.0.0.1."""

import socketserver
import threading
from contextlib import contextmanager

import pytest

from moonhollow.providers.http_client import proxy_for
from tests.providers.sandbox import ask, refusal

PROXY = "http://127.0.0.1:7890"
WELCOME = b"\x05\x00"
REMOTE = "https://api.models.example/v1"


@pytest.mark.parametrize(
    ("variables", "url", "proxy"),
    [
        ({"ALL_PROXY": "socks://127.0.0.1:7890/"}, REMOTE, "socks5://127.0.0.1:7890/"),
        ({"ALL_PROXY": "ftp://unused", "HTTPS_PROXY": "127.0.0.1:7890"}, REMOTE, PROXY),
        ({"ALL_PROXY": PROXY, "NO_PROXY": "fc00::/7,::1,10.0.0.0/8,<local>"}, REMOTE, PROXY),
        ({"ALL_PROXY": PROXY, "NO_PROXY": "fc00::/7"}, "http://[fd00::5]:8000/v1", None),
        ({"ALL_PROXY": PROXY, "NO_PROXY": "a, 10.0.0.0/8"}, "http://10.1.2.3:8000/v1", None),
        ({"ALL_PROXY": PROXY, "NO_PROXY": ".models.example"}, REMOTE, None),
        ({"ALL_PROXY": PROXY, "NO_PROXY": "*.Models.example"}, REMOTE, None),
        ({"ALL_PROXY": PROXY, "NO_PROXY": "localhost,*"}, REMOTE, None),
        ({"ALL_PROXY": PROXY}, "http://localhost:11434/v1", None),
    ],
)
def test_the_variables_are_read_as_people_set_them(variables, url, proxy, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert proxy_for(url) == proxy


@contextmanager
def socks_proxy(greeting=WELCOME):
    """It notes the host that it is asked for, and answers in that host's place."""
    hosts = []

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            self.rfile.read(3)
            self.wfile.write(greeting)
            if greeting == WELCOME:
                asked = self.rfile.read(5)
                hosts.append(self.rfile.read(asked[4] + 2)[:-2].decode())
                self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
                headers = dict(
                    line.lower().split(b":", 1)
                    for line in iter(self.rfile.readline, b"\r\n")
                    if b":" in line
                )
                self.rfile.read(int(headers[b"content-length"]))
                self.wfile.write(
                    b'HTTP/1.0 200 OK\r\n\r\n{"choices":[{"message":{"content":"3"}}]}'
                )

    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"socks://127.0.0.1:{server.server_address[1]}", hosts
        finally:
            server.shutdown()


def test_a_remote_service_is_reached_through_socks_and_a_local_one_directly(serve, monkeypatch):
    local = serve("direct").profile()
    with socks_proxy() as (proxy, hosts):
        monkeypatch.setenv("ALL_PROXY", proxy)
        monkeypatch.setenv("NO_PROXY", "fc00::/7")
        assert ask(local.changed(base_url="http://models.invalid/v1")).text == "3"
        assert ask(local).text == "direct"
    assert hosts == ["models.invalid"]


def test_a_proxy_that_does_not_speak_socks_is_blamed(serve, monkeypatch):
    with socks_proxy(b"HTTP/1.1 400 Bad Request\r\n\r\n") as (proxy, _):
        monkeypatch.setenv("ALL_PROXY", proxy)
        assert "any proxy" in str(refusal(serve().profile(base_url="http://models.invalid/v1")))
