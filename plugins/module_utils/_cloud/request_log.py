"""The file behind `sdk_log_path`. The libraries' own logs would show bodies with keys in them."""

from __future__ import annotations

import json
import os
import time
from typing import Any

from .errors import Failure
from .secrets import Secrets, redacted


class RequestLog:
    def __init__(self, path: str, with_bodies: bool, secrets: Secrets) -> None:
        self._path = path
        self._with_bodies = with_bodies
        self._secrets = secrets
        try:
            self._append("")
        except OSError as error:
            raise Failure(f"Cannot write to sdk_log_path {path}: {error.strerror}.") from error

    def record(self, summary: str, sent: Any = None, received: Any = None) -> None:
        lines = [f"{time.strftime('%Y-%m-%d %H:%M:%S')} {summary}"]
        if self._with_bodies:
            self._secrets.learn(received)
            bodies = {"sent": redacted(sent), "received": redacted(received)}
            lines += [f"  {role}: {json.dumps(body, ensure_ascii=False)}" for role, body in bodies.items() if body]
        self._append(self._secrets.mask("\n".join(lines)) + "\n")

    def _append(self, text: str) -> None:
        with open(self._path, "a", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(text)
