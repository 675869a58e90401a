import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from pydantic import BaseModel

from referee.ladder.client import Client


class Asked(BaseModel):
    path: str


class Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"path": self.path}).encode())


@pytest.fixture
def address(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with HTTPServer(("127.0.0.1", 0), Echo) as server:
        Thread(target=server.handle_request, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"


@pytest.mark.parametrize(
    ("name", "value"), [("ALL_PROXY", "socks5://{}"), ("no_proxy", "localhost,[::1],fd00::/8")]
)
def test_proxy_settings_for_other_programs_are_no_obstacle(address, monkeypatch, name, value):
    monkeypatch.setenv(name, value.format(address))
    assert Client(f"http://{address}").get("api", Asked).path == "/api"


def test_the_systems_proxy_is_used(address, monkeypatch):
    monkeypatch.setenv("http_proxy", address)
    assert Client(f"http://{address}").get("api", Asked).path == f"http://{address}/api"
