"""The spelling that Designate accepts for a record, and when two records mean the same.

Designate checks a record by rules of its own, stores it as typed, and serves it by reading it as a line of a zone file.
A record that passes the check may so be served in part or not at all, while its status is ACTIVE. The spellings here
quote or escape what a zone file would misread, and refuse what cannot be written in a way that both steps accept.
"""

from __future__ import annotations

import base64
import contextlib
import re
from collections.abc import Callable

from ..._schema.spellings import Spelling, ip_address
from ..._services.dns_names import absolute_name

TYPES = "A AAAA CAA CERT CNAME HTTPS MX NAPTR NS PTR SOA SPF SRV SSHFP SVCB TLSA TXT".split()  # noqa: SIM905
MAX_STRING = 255  # Designate counts the quotes and escapes too

_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"', re.DOTALL)
_STRINGS = re.compile(rf"{_STRING.pattern}(?:\s*{_STRING.pattern})*", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:[01][0-9]{2}|2[0-4][0-9]|25[0-5]|[^0-9])")
# Designate accepts these names of algorithms, but its name server knows only their numbers.
_ALGORITHM_NUMBERS = {"DSA-NSEC3-SHA1": "6", "RSASHA1-NSEC3-SHA1": "7", "ECC-GOST": "12"}


def text_content(record: str) -> bytes:
    """What a TXT record says. A record that is not made of quoted strings says just what it shows."""
    if not _STRINGS.fullmatch(record):
        return record.encode()

    def unescape(match: re.Match[bytes]) -> bytes:
        return bytes([int(match[1]) % 256]) if match[1] else match[2]

    strings = (string.encode() for string in _STRING.findall(record))
    return b"".join(re.sub(rb"\\(?:(\d{3})|(.))", unescape, string, flags=re.DOTALL) for string in strings)


def _check_escapes(text: str) -> None:
    if "\\" in _ESCAPE.sub("", text):
        raise ValueError("has a backslash that starts no valid escape: write two for a backslash itself")


def _unquoted(text: str) -> str:
    return text[1:-1] if _STRING.fullmatch(text) else text


def _one_word(text: str) -> str:
    """For a value that Designate refuses in quotes. Without them, a semicolon would start a comment."""
    _check_escapes(text)
    return re.sub(r'(\\.)|[ \t\n";()]', lambda match: match[1] or f"\\{ord(match[0]):03d}", text)


def _text(record: str) -> str:
    record = record.strip()
    if _STRINGS.fullmatch(record):
        _check_escapes(record)
    is_short = len(record.encode()) <= MAX_STRING and record.isprintable()
    if is_short and (_STRING.fullmatch(record) or re.fullmatch(r'[^\s";\\()]+', record)):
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
    digits = re.sub(r"[\s()]", "", text).lower()
    if len(digits) % 2:
        raise ValueError("has an odd number of hexadecimal digits")
    return digits


def _base64(text: str) -> str:
    data = re.sub(r"[\s()]", "", text)
    with contextlib.suppress(ValueError):
        # The decoder alone lets needless padding pass.
        if len(base64.b64encode(base64.b64decode(data, validate=True))) == len(data) > 0:
            return data
    raise ValueError("has data that is not valid Base64")


def _target(text: str) -> str:
    return text if text == "." else _host(text)


def _certificate_type(text: str) -> str:
    if text.upper() in ("DPKIX", "DPTR"):
        raise ValueError("has a type that Designate serves only if it is given as a number")
    return text.upper()


def _algorithm(text: str) -> str:
    return _ALGORITHM_NUMBERS.get(text.upper(), text.upper())


def _authorization(text: str) -> str:
    flags, tag, value = _words(_number, str.lower, lambda value: value.strip('"'))(text).split(" ", 2)
    if tag in ("issue", "issuewild") and ";" in value:
        # Designate wants a bare host name before the semicolon, so neither quotes nor an escape can protect it.
        raise ValueError("has a semicolon, and Designate would serve neither it nor the parameters after it")
    return f"{flags} {tag} {_one_word(value)}"


def _naptr_string(text: str) -> str:
    """A backslash that a zone file would drop or reject, as in \\+ or \\1, belongs to the regular expression."""
    escaped = re.sub(r'(\\[\\"]|\\[0-9]{3})|[\\"]', lambda match: match[1] or f"\\{match[0]}", _unquoted(text))
    _check_escapes(escaped)
    return f'"{escaped}"'


def _naptr(text: str) -> str:
    if len(text.split()) > 6:
        raise ValueError("has more than the 6 parts of its type: write \\032 for a space within one")
    return _words(_number, _number, _naptr_string, _naptr_string, _naptr_string, _target)(text)


def _ech_configurations(text: str) -> str:
    """Their first two bytes give the length of the rest, which shows a value that was cut short."""
    data = base64.b64decode(_base64(text))
    length = int.from_bytes(data[:2], "big")
    if length < 4 or length != len(data) - 2:
        raise ValueError("has an ech value that is not a whole ECHConfigList")
    return text


def _service_parameter(text: str) -> str:
    key, equals, value = text.partition("=")
    key, value = key.lower(), _unquoted(value)
    if not equals:
        return key
    # Designate does not check a parameter that has a second equals sign.
    if not value or ("=" in value and key not in ("ech", "dohpath")):
        raise ValueError(f"has no valid value for {key}")
    if key == "port" and int(_number(value)) > 65535:
        raise ValueError("has a port above 65535")
    if key == "mandatory" and _has_repeats([key, *value.split(",")]):
        raise ValueError("lists a parameter as mandatory twice, or mandatory itself")
    return f"{key}={_ech_configurations(value) if key == 'ech' else _one_word(value)}"


def _has_repeats(items: list[str]) -> bool:
    return len(set(items)) < len(items)


def _service_binding(text: str) -> str:
    """The parameters are optional, and the target "." stands for the record's own name."""
    words = text.split()
    start = _words(_number, _target)(" ".join(words[:2]))
    parameters = [_service_parameter(word) for word in words[2:]]
    if parameters and start.startswith("0 "):
        raise ValueError("has priority 0, which makes it an alias that takes no parameters")
    if _has_repeats([parameter.partition("=")[0] for parameter in parameters]):
        raise ValueError("has the same parameter twice")
    return " ".join([start, *parameters])


_SPELLINGS: dict[str, Callable[[str], str]] = {
    "A": _address(4),
    "AAAA": _address(6),
    "CAA": _authorization,
    "CERT": _words(_certificate_type, _number, _algorithm, _base64),
    "CNAME": _words(_host),
    "HTTPS": _service_binding,
    "MX": _words(_number, _host),
    "NAPTR": _naptr,
    "NS": _words(_host),
    "PTR": _words(_host),
    "SPF": _text,
    "SRV": _words(_number, _number, _number, _host),
    "SSHFP": _words(_number, _number, _hex),
    "SVCB": _service_binding,
    "TLSA": _words(_number, _number, _number, _hex),
    "TXT": _text,
}


_TARGET_WORDS = {"CNAME": 0, "NS": 0, "PTR": 0, "MX": 1, "HTTPS": 1, "SVCB": 1, "SRV": 3, "NAPTR": 5}


def with_full_target(record_type: str, record: str, zone_name: str) -> str:
    """As in a zone file, `@` is the zone and a name with no dot lies in it. A bare number is more likely a slip."""
    words, position = record.split(), _TARGET_WORDS.get(record_type)
    if position is None or position >= len(words) or not re.fullmatch(r"@|(?!\d+$)[\w-]+", words[position]):
        return record
    words[position] = zone_name if words[position] == "@" else f"{words[position]}.{zone_name}"
    return " ".join(words)


def spelling_for(record_type: str) -> Spelling:
    return _SPELLINGS.get(record_type, lambda text: " ".join(text.split()))


def _is_misread(record_type: str, record: str) -> bool:
    """Whether Designate serves something else than a stored record shows."""
    outside_quotes = _STRING.sub("", _ESCAPE.sub("", record))
    if re.search(r"[;()]" if record_type not in ("CERT", "TLSA") else ";", outside_quotes):
        return True
    if record_type == "CERT":
        return any(name in record.split() for name in _ALGORITHM_NUMBERS)
    return record_type == "NAPTR" and "\\" in re.sub(r'\\[\\"]|\\[0-9]{3}', "", record)


def meaning(record_type: str, record: str) -> str | bytes:
    """For a record as stored, or as `spelling_for` gives it. A misread one equals no other, so a task repairs it."""
    if _is_misread(record_type, record):
        return record
    if record_type in ("TXT", "SPF"):
        return text_content(record)
    try:
        return spelling_for(record_type)(record)
    except ValueError:
        return record
