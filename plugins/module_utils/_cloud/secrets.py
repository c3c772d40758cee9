"""Which values are secret, and how they are kept out of messages and logs."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

MASK = "********"
_SECRET_KEY = re.compile(r"(^|[_-])(password|passcode|secret|token|api[_-]key|access[_-]key)$", re.IGNORECASE)


def split_secrets(settings: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Divide nested settings into two trees: what may be shown, and the rest."""
    shown: dict[str, Any] = {}
    secret: dict[str, Any] = {}
    for key, value in settings.items():
        if isinstance(value, dict):
            shown[key], inner = split_secrets(value)
            if inner:
                secret[key] = inner
        else:
            (secret if _SECRET_KEY.search(str(key)) else shown)[key] = value
    return shown, secret


def join_secrets(shown: dict[str, Any], secret: dict[str, Any]) -> dict[str, Any]:
    """The reverse of `split_secrets`."""
    joined = dict(shown)
    for key, value in secret.items():
        joined[key] = join_secrets(shown.get(key) or {}, value) if isinstance(value, dict) else value
    return joined


def secrets_in(data: Any) -> Iterator[str]:
    if isinstance(data, list):
        for item in data:
            yield from secrets_in(item)
    elif isinstance(data, dict):
        for key, value in data.items():
            if isinstance(value, (dict, list)):
                yield from secrets_in(value)
            elif value and _SECRET_KEY.search(str(key)):
                yield str(value)


class Secrets:
    """The secret values that a task has come across."""

    def __init__(self) -> None:
        self._values: set[str] = set()

    def learn(self, data: Any) -> None:
        self._values.update(secrets_in(data))

    def mask(self, text: str) -> str:
        for value in sorted(self._values, key=len, reverse=True):
            # Quoting by repr() or as JSON escapes some characters.
            for quoted in (f"'{value}'", repr(value), json.dumps(value), json.dumps(value, ensure_ascii=False)):
                text = text.replace(quoted[1:-1], MASK)
        return text
