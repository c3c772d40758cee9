"""Encrypts the files of a run, with a key that is never on disk. A killed run leaves its files behind."""

from __future__ import annotations

import base64
import functools
import hmac
import os
from typing import Any

from .libraries import MissingLibrary

# How a module gets the key. Its arguments would be written to a file, and its environment is not.
KEY_VARIABLE = "CONVERGE_RUN_KEY"
_NONCE_BYTES = 12


class RunKey:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret

    def file_name(self, name: str) -> str:
        """A name may hold the digest of a password, against which guesses could be tested. Its first word stays."""
        return f"{name.partition('-')[0]}-{hmac.digest(self._derived('names'), name.encode(), 'sha256').hex()}"

    def encrypted(self, text: str) -> bytes:
        """One line, without its end."""
        nonce = os.urandom(_NONCE_BYTES)
        return base64.b64encode(nonce + self._cipher.encrypt(nonce, text.encode(), None))

    def decrypted(self, line: bytes) -> str:
        data = base64.b64decode(line)
        return self._cipher.decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], None).decode()

    def _derived(self, purpose: str) -> bytes:
        return hmac.digest(self.secret, purpose.encode(), "sha256")

    @functools.cached_property
    def _cipher(self) -> Any:
        try:
            from cryptography.hazmat.primitives.ciphers.aead import AESGCM  # openstacksdk and Ansible both need it
        except ImportError as error:
            raise MissingLibrary(error) from error
        return AESGCM(self._derived("contents"))
