"""One spelling for each value that people write in several ways.

A spelling raises ValueError with the rest of a sentence that begins with the value.
"""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Callable

Spelling = Callable[[str], str]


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


def one_of(*choices: str) -> Spelling:
    """Accepts any letter case, and `_` for `-`."""

    def fold(text: str) -> str:
        return text.strip().lower().replace("_", "-")

    def spelling(text: str) -> str:
        for choice in choices:
            if fold(choice) == fold(text):
                return choice
        raise ValueError(f"is not one of {', '.join(choices)}")

    return spelling


def lower(text: str) -> str:
    return text.strip().lower()
