"""Reads an OpenSSH public key as people keep one. No failure quotes the text, which may be a private key."""

from __future__ import annotations

import base64
import codecs
import contextlib
from pathlib import Path

from ..._cloud.errors import Failure

_MISTAKES = {
    "PRIVATE KEY": "holds a private key. Give the public one, usually in the file that ends in .pub.",
    "PuTTY-User-Key-File": "holds a private key of PuTTY. To get the public one, run: puttygen -L FILE",
    "BEGIN SSH2 PUBLIC KEY": "holds a key in PuTTY's format. To convert it, run: ssh-keygen -i -f FILE",
    "\0": "seems to be in UTF-16. Give the file in public_key_file, or convert it: iconv -f UTF-16 -t UTF-8 FILE",
}


def checked(text: str, source: str) -> str:
    for sign, problem in _MISTAKES.items():
        if sign in text:
            raise Failure(f"{source} {problem}")
    text = text.removeprefix("\N{BYTE ORDER MARK}").strip()
    words = text.split()
    with contextlib.suppress(ValueError, IndexError):
        # The key's bytes begin with the length of its type's name, and that name.
        is_whole = base64.b64decode(words[1], validate=True)[4:].startswith(words[0].encode())
        if is_whole and len(text.splitlines()) == 1:
            return text
    raise Failure(f'{source} must hold one OpenSSH public key on one line, such as "ssh-ed25519 AAAA... comment".')


def from_file(path: str) -> str:
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise Failure(f"Cannot read public_key_file {path}: {error.strerror}.") from error
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as Windows PowerShell's ">" writes it
    return checked(data.decode("utf-16" if is_utf16 else "utf-8", errors="replace"), f"The file {path}")
