"""The TLS options that a listener has towards its clients, and a pool towards its members."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Texts
from ..._schema.fields import Text
from ..._schema.options import Params
from ..._schema.plan import Plan
from ..._schema.task import Context


class _NeverEmpty(Texts):
    """Octavia refuses an empty list."""

    def is_given(self, params: Params) -> bool:
        return super().is_given(params) and params[self.name] != []


def _cipher_list(text: str) -> str:
    return ":".join(filter(None, text.replace(",", ":").replace(":", " ").split()))


def versions(**options: Any) -> Texts:
    spelling = spellings.OneOf("SSLv3", "TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3")
    return _NeverEmpty("The exact set of TLS versions.", spelling, server_fills_in=True, **options)


def ciphers(**options: Any) -> Text:
    return Text("The ciphers, in OpenSSL's notation with colons.", _cipher_list, server_fills_in=True, **options)


def alpn(**options: Any) -> Texts:
    doc, spelling = "The protocols to offer, the preferred one first.", spellings.OneOf("h2", "http/1.1", "http/1.0")
    return _NeverEmpty(doc, spelling, ordered=True, server_fills_in=True, **options)


def secret(what: str, **options: Any) -> Text:
    doc = f'The URL, in the key manager, of {what}. V("") removes it.'
    return Text(doc, str.strip, cleared=None, requires="2.8", **options)


def check_authority(task: Context, plan: Plan, authority: Text, revocations: Text) -> None:
    if plan.after(revocations) and not plan.after(authority):
        raise Failure(f"The option {revocations.name} needs {authority.name}.")
    for field in (authority, revocations):
        if (change := plan.change_of(field)) and change.before and not change.after:
            task.warn(f"The option {field.name} is empty, so certificates are no longer checked against it.")
