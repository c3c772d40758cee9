"""Which values are secret, and how they are kept out of messages and logs."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Iterator
from typing import Any

MASK = "********"
_SECRET_NAMES = "password|passcode|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|user_?data|admin_?pass"
# Swift and Barbican keep dbPassword as dbpassword, so only "pass" must be a word of its own.
_SECRET_KEY = re.compile(
    rf"({_SECRET_NAMES}|secret[_-]?key|passwd|passphrase|(^|[_:. -])pass|(?-i:Pass))$", re.IGNORECASE
)
_ANY_SECRET_KEY = re.compile(
    rf"{_SECRET_NAMES}|pass(wd|phrase)|(_|^)(pass|psk|payload|blob)$|^code$|community|config_?drive|image_url"
    r"|(auth|priv|secret|kg)_key|key_contents",
    re.IGNORECASE,
)
_ONLY_ABOUT_A_SECRET = ("_endpoint", "_type", "_types", "_id", "_ref", "_refs", "_at", "_encoding", "_version")
# A password, which a port is not, or the signature that makes a URL work without a login.
_SECRET_IN_A_URL = re.compile(
    r"(://[^/\s:@]*:)(?!\d+/)(\S+)(?=@)|([?&][\w-]*(?:sig|signature|token)=)([^&\s]+)", re.IGNORECASE
)
_SECRET_IN_TEXT = re.compile(rf"({_SECRET_NAMES})[\"']?\s*[=:]", re.IGNORECASE)


def names_a_secret(key: Any) -> bool:
    return bool(_SECRET_KEY.search(str(key)))


def _may_name_a_secret(key: str) -> bool:
    """For keys that no declaration knows, as in a driver's settings. It would rather hide too much."""
    return bool(_ANY_SECRET_KEY.search(key)) and not key.lower().endswith(_ONLY_ABOUT_A_SECRET)


def masked(data: Any, mask: str = MASK) -> Any:
    """A copy without what is under such keys, and without the secrets in URLs."""
    if isinstance(data, dict):
        return {key: mask if _is_secret(data, key) else masked(value, mask) for key, value in data.items()}
    if isinstance(data, str):
        return _SECRET_IN_A_URL.sub(lambda match: (match[1] or match[3]) + mask, data)
    return [masked(item, mask) for item in data] if isinstance(data, list) else data


def secret_values(data: Any) -> Iterator[Any]:
    """What `masked` hides."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from [value] if _is_secret(data, key) else secret_values(value)
    elif isinstance(data, list):
        for item in data:
            yield from secret_values(item)
    elif isinstance(data, str):
        yield from (match[2] or match[4] for match in _SECRET_IN_A_URL.finditer(data))


def _is_secret(mapping: dict[Any, Any], key: Any) -> bool:
    """Firmware settings come as pairs of `name` and `value`."""
    value, name = mapping[key], mapping.get("name") if key == "value" else key
    return value not in (None, "", [], {}) and not isinstance(value, bool) and _may_name_a_secret(str(name))


def spells_out_a_secret(text: str) -> bool:
    """Whether the text has something like `password=...` in it."""
    return bool(_SECRET_IN_TEXT.search(text))


def redacted(data: Any) -> Any:
    """A copy in which whatever is under the name of a secret is masked."""
    if isinstance(data, dict):
        return {key: MASK if value and names_a_secret(key) else redacted(value) for key, value in data.items()}
    return [redacted(item) for item in data] if isinstance(data, list) else data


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
            (secret if names_a_secret(key) else shown)[key] = value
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
            if isinstance(value, list):
                yield from secrets_in([{key: item} for item in value])
            elif isinstance(value, dict):
                yield from secrets_in(value)
            elif value and names_a_secret(key):
                yield str(value)


class Secrets:
    """The secret values that a task has come across."""

    def __init__(self) -> None:
        self._values: set[str] = set()

    def learn(self, data: Any) -> None:
        """Find the secrets in nested data by their keys."""
        self._values.update(secrets_in(data))

    def add(self, secret: Any) -> None:
        """A value that is secret whatever its key. Of a list or a dictionary, each value is."""
        if isinstance(secret, (dict, list)):
            for part in secret.values() if isinstance(secret, dict) else secret:
                self.add(part)
        elif secret is not None and not isinstance(secret, bool) and str(secret).strip():
            self._values.add(str(secret))

    def mask(self, text: str, min_length: int = 0) -> str:
        for value in sorted(self._values.copy(), key=len, reverse=True):  # another thread may be adding one
            if len(value) < min_length:
                break
            # Quoting by repr() or as JSON escapes some characters, and a server's message has its spaces evened out.
            quoted = (repr(value), json.dumps(value), json.dumps(value, ensure_ascii=False))
            encoded = base64.b64encode(value.encode(errors="surrogateescape")).decode()  # as user data is sent
            for form in filter(None, (encoded, value, *(form[1:-1] for form in quoted), " ".join(value.split()))):
                text = text.replace(form, MASK)
        return text
