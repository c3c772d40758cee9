"""The least of an OpenID Connect provider, on loopback. The sandbox's Keystone trusts the key that it signs with."""

import base64
import hmac
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

SIGNING_KEY = b"sandbox-password" * 2
CLIENT = {"client_id": "ansible", "client_secret": "client-s3cr3t"}
PERSON = {"username": "ada", "password": "person-s3cr3t"}


def _encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=")


class Provider(ThreadingHTTPServer):
    """Use it in a `with` block. `grants` lists the tokens that it has given, by the type of their grant."""

    def __init__(self, issuer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.issuer, self.url, self.grants = issuer, f"http://127.0.0.1:{self.server_port}", []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def token_for(self, name):
        parts = ({"alg": "HS256", "typ": "JWT"}, {"iss": self.issuer, "preferred_username": name})
        text = b".".join(_encoded(json.dumps(part).encode()) for part in parts)
        return (text + b"." + _encoded(hmac.digest(SIGNING_KEY, text, "sha256"))).decode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(200, {"token_endpoint": f"{self.server.url}/token"})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        is_a_person = form["grant_type"] == "password"
        is_the_client = (
            self.headers["Authorization"] == "Basic " + base64.b64encode(":".join(CLIENT.values()).encode()).decode()
        )
        if not is_the_client or (is_a_person and any(form[key] != PERSON[key] for key in PERSON)):
            return self._answer(401, {"error": "invalid_grant"})
        self.server.grants.append(form["grant_type"])
        return self._answer(200, {"access_token": self.server.token_for(form["username"] if is_a_person else "robot")})

    def _answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
