"""A loopback proxy in front of the real services. It invents no API: it only passes on, spoils or delays.

Each service appears under a path prefix, as in /cinder/v3, and the URLs in replies are rewritten to match.
A rule is a function `rule(exchange, forward)`. It may change the exchange, call `forward()` and change the reply.
"""

import http.client
import json
import re
import socket
import ssl
import struct
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .api import SERVICES, is_a_read

HOP_BY_HOP = {"connection", "content-length", "host", "keep-alive", "transfer-encoding", "accept-encoding"}


@dataclass
class Exchange:
    service: str
    method: str
    path: str  # with the query, without the service's prefix
    headers: dict  # lower-case names
    body: bytes
    status: int | None = None  # None when the rules have run: the connection is reset
    reply_headers: dict = field(default_factory=dict)
    reply: bytes = b""
    reached_the_server: bool = False
    trickles: bool = False
    breaks_off: bool = False

    @property
    def is_login(self):
        return (self.service, self.method) == ("keystone", "POST") and "/auth/tokens" in self.path

    @property
    def is_write(self):
        return not (is_a_read(self.method, self.path) or self.is_login)

    @property
    def is_discovery(self):
        return self.method == "GET" and bool(re.fullmatch(r"/(v[\d.]+/?(extensions)?|info)?", self.path))

    def edit_reply(self, edit):
        """Let `edit` change the reply's JSON in place."""
        data = json.loads(self.reply)
        edit(data)
        self.reply = json.dumps(data).encode()


class Proxy:
    """Use it in a `with` block. `authority` is a trustme.CA, and makes it serve TLS."""

    def __init__(self, sandbox, *rules, authority=None, needs_client_certificate=False):
        self.rules = list(rules)
        self.exchanges = []
        self.closing = threading.Event()
        self._ports = {name: sandbox.admin.base_port + offset for name, (offset, _path) in SERVICES.items()}
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.proxy = self
        if authority:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            authority.issue_cert("127.0.0.1").configure_cert(context)
            if needs_client_certificate:
                authority.configure_trust(context)
                context.verify_mode = ssl.CERT_REQUIRED
            self._server.socket = context.wrap_socket(
                self._server.socket, server_side=True, do_handshake_on_connect=False
            )
        self.url = f"{'https' if authority else 'http'}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def cloud(self, entry):
        """A clouds.yaml entry that goes through the proxy."""
        return {**entry, "auth": {**entry["auth"], "auth_url": f"{self.url}/keystone/v3"}}

    def handle(self, exchange):
        self.exchanges.append(exchange)

        def apply(rules):
            if rules:
                rules[0](exchange, lambda: apply(rules[1:]))
            else:
                self._forward(exchange)

        apply(list(self.rules))

    def _forward(self, exchange):
        exchange.reached_the_server = True
        connection = http.client.HTTPConnection("127.0.0.1", self._ports[exchange.service], timeout=120)
        headers = {name: value for name, value in exchange.headers.items() if name not in HOP_BY_HOP}
        body = exchange.body
        if exchange.service in ("barbican", "octavia"):  # they get back the URLs that Barbican has given
            body = body.replace(f"{self.url}/barbican".encode(), f"http://127.0.0.1:{self._ports['barbican']}".encode())
        connection.request(exchange.method, exchange.path, body or None, headers)
        reply = connection.getresponse()
        exchange.status, exchange.reply = reply.status, reply.read()
        own = HOP_BY_HOP - {"content-length"} if exchange.method == "HEAD" else HOP_BY_HOP
        exchange.reply_headers = {name: value for name, value in reply.getheaders() if name.lower() not in own}
        connection.close()
        for service, port in self._ports.items():
            exchange.reply = exchange.reply.replace(
                f"http://127.0.0.1:{port}".encode(), f"{self.url}/{service}".encode()
            )


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """Clients that give up, or that refuse the certificate, are what the tests are about."""
        if not isinstance(sys.exc_info()[1], OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        service, path = re.fullmatch(r"/([a-z]*)(.*)", self.path).groups()
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        exchange = Exchange(service, self.command, path or "/", headers, body)
        self.server.proxy.handle(exchange)
        if exchange.status is None:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.close_connection = True
            return
        self.send_response_only(exchange.status)
        for name, value in {"Content-Length": len(exchange.reply), **exchange.reply_headers}.items():
            self.send_header(name, value)
        self.end_headers()
        while exchange.trickles and not self.server.proxy.closing.wait(0.2):
            self.wfile.write(b" ")
        if self.command != "HEAD":
            self.wfile.write(exchange.reply[:-1] if exchange.breaks_off else exchange.reply)
        self.close_connection |= exchange.breaks_off

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    def log_message(self, *_arguments):
        pass


def when(condition, rule, times=None):
    """Apply the rule to the exchanges that meet the condition, or only to the first so many."""
    hits = []

    def conditional(exchange, forward):
        if condition(exchange) and (times is None or len(hits) < times):
            hits.append(exchange)
            rule(exchange, forward)
        else:
            forward()

    conditional.hits = hits
    return conditional


def answer(status, headers=None, body=b'{"message": "injected"}', after_forwarding=False):
    def rule(exchange, forward):
        if after_forwarding:
            forward()
        exchange.status, exchange.reply, exchange.reply_headers = status, body, dict(headers or {})

    return rule


def reset(_exchange, _forward):
    """The connection breaks before the server sees the request."""


def lose_reply(exchange, forward):
    forward()
    exchange.status = None


def delay(seconds):
    def rule(_exchange, forward):
        time.sleep(seconds)
        forward()

    return rule


def hang(proxy):
    return lambda _exchange, _forward: proxy.closing.wait()


def trickle(exchange, forward):
    """The reply keeps coming, a byte at a time, so no socket ever times out."""
    forward()
    exchange.reply, exchange.trickles = exchange.reply.ljust(1_000_000), True


def cut_short(exchange, forward):
    """The connection ends before the reply's last byte."""
    forward()
    exchange.breaks_off = True


def revoke(condition):
    """Spoil, from then on, the token of the first exchange that meets the condition.

    The services cache a validated token for minutes, so a revocation in Keystone would not show within a test.
    """
    revoked = []

    def rule(exchange, forward):
        token = exchange.headers.get("x-auth-token")
        if token and not revoked and condition(exchange):
            revoked.append(token)
        if token in revoked:
            exchange.headers["x-auth-token"] = "revoked"
        forward()

    rule.hits = revoked
    return rule


def edit(condition, change, times=None):
    """Change the JSON of the successful replies that meet the condition."""

    def rule(exchange, forward):
        forward()
        if exchange.status and exchange.status <= 300 and exchange.reply:
            exchange.edit_reply(change)

    return when(condition, rule, times)


def hold(service, state, seconds):
    """Show each object of the service in this state for a while, counted from the first write."""
    ends = []

    def set_state(data):
        if isinstance(data, dict):
            for key in ("provisioning_status", "status", "state"):
                if "id" in data and key in data:
                    data[key] = state
                    return
        for value in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
            set_state(value)

    def rule(exchange, forward):
        if exchange.is_write and not ends:
            ends.append(time.monotonic() + seconds)
        forward()
        if ends and time.monotonic() < ends[0] and exchange.status < 300 and exchange.reply:
            exchange.edit_reply(set_state)

    return when(lambda exchange: exchange.service == service and not exchange.is_discovery, rule)


def cap(service, version):
    """Make Cinder, Manila or Nova as old as this microversion."""
    header = {
        "cinder": "openstack-api-version",
        "manila": "x-openstack-manila-api-version",
        "nova": "x-openstack-nova-api-version",
    }

    def number(text):
        return tuple(map(int, text.split()[-1].split(".")))

    def lower(data):
        for entry in data.get("versions") or [data["version"]]:
            entry["version"] = entry["version"] and version

    def rule(exchange, forward):
        asked = exchange.headers.get(header[service])
        if asked and number(asked) > number(version):
            # The real service words its refusal of a version that is too new.
            exchange.headers[header[service]] = re.sub(r"\.\d+$", ".9999", asked)
        forward()
        if exchange.is_discovery and exchange.status <= 300:
            exchange.edit_reply(lower)

    return when(lambda exchange: exchange.service == service, rule)
