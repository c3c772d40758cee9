"""One spelling for each value that people write in several ways.

A spelling raises ValueError with the rest of a sentence that begins with the value.
"""

from __future__ import annotations

import ipaddress
import json
import re
from collections.abc import Callable
from datetime import datetime, timezone
from typing import Any

from .._cloud.errors import Failure
from .._store.unknown import is_unknown

Spelling = Callable[[str], str]
_FEW = 5  # objects in one message


def mac_address(text: str) -> str:
    text = text.strip().lower()
    groups = re.split(r"[:-]", text)
    digits = "".join(group.zfill(2) for group in groups) if len(groups) == 6 else text.replace(".", "")
    if not re.fullmatch(r"[0-9a-f]{12}", digits) or (digits == text and digits.isdecimal()):
        hint = "; quote it, or YAML reads it as a number" if text.isdecimal() else ""
        raise ValueError(f"is not a MAC address{hint}")
    return ":".join(re.findall("..", digits))


def ip_address(text: str) -> str:
    try:
        return str(ipaddress.ip_address(text.strip()))
    except ValueError:
        raise ValueError("is not an IP address") from None


def address_or_prefix(text: str) -> str:
    """Keeps host bits, which Neutron counts as a difference. A single address has no prefix length."""
    interface = _interface(text)
    return str(interface.ip if interface.network.num_addresses == 1 else interface)


def prefix(text: str) -> str:
    """Keeps host bits, and always has a prefix length."""
    return str(_interface(text))


def network(text: str) -> str:
    return str(_interface(text).network)


def _interface(text: str) -> ipaddress.IPv4Interface | ipaddress.IPv6Interface:
    try:
        return ipaddress.ip_interface(text.strip())
    except ValueError:
        raise ValueError("is neither an IP address nor a CIDR") from None


class OneOf:
    """Accepts any letter case, and `_` for `-`."""

    def __init__(self, *choices: str) -> None:
        self.choices = choices

    def __call__(self, text: str) -> str:
        for choice in self.choices:
            if _folded(choice) == _folded(text):
                return choice
        raise ValueError(f"is not one of {', '.join(self.choices)}")


def _folded(text: str) -> str:
    return text.strip().lower().replace("_", "-")


def matching(pattern: str, complaint: str) -> Spelling:
    """For text that must have this form, apart from the spaces around it."""

    def spelling(text: str) -> str:
        if not re.fullmatch(pattern, text.strip()):
            raise ValueError(complaint)
        return text.strip()

    return spelling


def time_in_utc(text: str) -> str:
    """Without a zone, as Keystone and Barbican show a time."""
    try:
        time = datetime.fromisoformat(text.strip().upper().replace("Z", "+00:00"))
        time = time.astimezone(timezone.utc) if time.tzinfo else time
    except (ValueError, OverflowError):
        raise ValueError("is not a time such as 2030-12-31T23:00:00Z") from None
    return time.replace(tzinfo=None).isoformat(timespec="microseconds")


def lower(text: str) -> str:
    return text.strip().lower()


def quoted(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def in_words(value: Any) -> str:
    """On one line, and with quotes only where the text would be misread without them."""
    if isinstance(value, dict) and value:
        return ", ".join(f"{in_words(key)}: {in_words(item)}" for key, item in value.items())
    is_plain = isinstance(value, str) and value and value == value.strip() and value.isprintable() and "->" not in value
    return value if is_plain else "none" if value is None else quoted(value)


def printable(text: object) -> str:
    """A name must not be able to forge a line of output, or to send codes to the terminal."""
    return "".join(character if character.isprintable() else " " for character in str(text))


def first_few(texts: list[str]) -> str:
    return ", ".join(texts[:_FEW]) + (f" and {len(texts) - _FEW} more" if len(texts) > _FEW else "")


def respell(option: str, spelling: Spelling | None, text: str) -> str:
    """The one spelling of what a user typed, or a failure that names the option."""
    if spelling is None or is_unknown(text):
        return text
    try:
        return spelling(text)
    except ValueError as error:
        raise Failure(f"Invalid {option}: {quoted(text)} {error}.") from error


def comparable(spelling: Spelling | None, value: Any) -> str:
    """The one spelling of a stored value. Servers store some values as typed, and not all of those are valid."""
    text = "" if value is None else str(value)
    try:
        return spelling(text) if spelling and text and not is_unknown(text) else text
    except ValueError:
        return text
