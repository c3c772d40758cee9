"""The spelling that Designate accepts for a record, and when two records mean the same."""

from __future__ import annotations

import re
from collections.abc import Callable

from .._reconcile.spellings import Spelling, ip_address
from .._services.dns_names import absolute_name

TYPES = "A AAAA CAA CERT CNAME HTTPS MX NAPTR NS PTR SOA SPF SRV SSHFP SVCB TLSA TXT".split()  # noqa: SIM905
MAX_STRING = 255  # Designate counts the quotes and escapes too

_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"', re.DOTALL)
_STRINGS = re.compile(rf"{_STRING.pattern}(?:\s*{_STRING.pattern})*", re.DOTALL)


def text_content(record: str) -> bytes:
    """What a TXT record says. A record that is not made of quoted strings says just what it shows."""
    if not _STRINGS.fullmatch(record):
        return record.encode()

    def unescape(match: re.Match[bytes]) -> bytes:
        return bytes([int(match[1]) % 256]) if match[1] else match[2]

    strings = (string.encode() for string in _STRING.findall(record))
    return b"".join(re.sub(rb"\\(?:(\d{3})|(.))", unescape, string, flags=re.DOTALL) for string in strings)


def _text(record: str) -> str:
    record = record.strip()
    is_short = len(record.encode()) <= MAX_STRING and record.isprintable()
    if is_short and (_STRING.fullmatch(record) or not re.search(r'[\s";\\()]', record)):
        return record
    escapes = {ord('"'): '\\"', ord("\\"): "\\\\"}
    content = text_content(record)
    pieces = [escapes.get(byte) or (chr(byte) if 32 <= byte < 127 else f"\\{byte:03d}") for byte in content]
    if sum(map(len, pieces)) + 2 <= MAX_STRING:
        return f'"{"".join(pieces)}"'
    strings = [""]
    for piece in pieces:
        piece = "\\034" if piece == '\\"' else piece  # Designate would split at a quote, space and quote
        if len(strings[-1]) + len(piece) + 2 > MAX_STRING:
            strings.append("")
        strings[-1] += piece
    return " ".join(f'"{string}"' for string in strings)


def _host(text: str) -> str:
    if "." not in text:
        raise ValueError("needs a full host name")
    return absolute_name(text)


def _number(text: str) -> str:
    if not text.isdecimal():
        raise ValueError(f"has {text} where a number belongs")
    return str(int(text))


def _address(version: int) -> Spelling:
    def spelling(text: str) -> str:
        if (":" in (address := ip_address(text))) != (version == 6):
            raise ValueError(f"is not an IPv{version} address")
        return address

    return spelling


def _words(*spellings: Spelling) -> Spelling:
    """The last spelling gets the rest of the record."""

    def spelling(text: str) -> str:
        words = text.split(None, len(spellings) - 1)
        if len(words) != len(spellings):
            raise ValueError(f"does not have the {len(spellings)} parts of its type")
        return " ".join(spell(word.strip()) for spell, word in zip(spellings, words, strict=True))

    return spelling


def _hex(text: str) -> str:
    return re.sub(r"[\s()]", "", text).lower()


def _service_binding(text: str) -> str:
    """The parameters are optional, and the target "." stands for the record's own name."""
    words = text.split()
    start = _words(_number, lambda target: target if target == "." else _host(target))(" ".join(words[:2]))
    return " ".join([start, *words[2:]])


_SPELLINGS: dict[str, Callable[[str], str]] = {
    "A": _address(4),
    "AAAA": _address(6),
    "CAA": _words(_number, str.lower, lambda value: value.strip('"')),
    "CNAME": _words(_host),
    "HTTPS": _service_binding,
    "MX": _words(_number, _host),
    "NS": _words(_host),
    "PTR": _words(_host),
    "SPF": _text,
    "SRV": _words(_number, _number, _number, _host),
    "SSHFP": _words(_number, _number, _hex),
    "SVCB": _service_binding,
    "TLSA": _words(_number, _number, _number, _hex),
    "TXT": _text,
}


def spelling_for(record_type: str) -> Spelling:
    return _SPELLINGS.get(record_type, lambda text: " ".join(text.split()))


def meaning(record_type: str, record: str) -> str | bytes:
    if record_type in ("TXT", "SPF"):
        return text_content(record)
    try:
        return spelling_for(record_type)(record)
    except ValueError:
        return record
