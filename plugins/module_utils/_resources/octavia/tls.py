"""The TLS options that a listener has towards its clients, and a pool towards its members."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Texts
from ..._schema.fields import Text
from ..._schema.options import Empty, Params
from ..._schema.plan import Plan
from ..._services import barbican
from .certificates import Certificate


class _NeverEmpty(Texts):
    """Octavia refuses an empty list."""

    def is_given(self, params: Params) -> bool:
        return super().is_given(params) and params[self.name] != []


def _cipher_list(text: str) -> str:
    return ":".join(filter(None, text.replace(",", ":").replace(":", " ").split()))


def versions(**options: Any) -> Texts:
    spelling = spellings.OneOf("SSLv3", "TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3")
    return _NeverEmpty("The exact set of TLS versions.", spelling, on_empty=Empty.OMITTED, **options)


def ciphers(**options: Any) -> Text:
    return Text("The ciphers, in OpenSSL's notation with colons.", _cipher_list, on_empty=Empty.OMITTED, **options)


def alpn(**options: Any) -> Texts:
    doc, spelling = "The protocols to offer, the preferred one first.", spellings.OneOf("h2", "http/1.1", "http/1.0")
    return _NeverEmpty(doc, spelling, ordered=True, on_empty=Empty.OMITTED, **options)


@dataclass(eq=False, repr=False, kw_only=True)
class _Check(Certificate):
    """What certificates are checked against. A new object without it would take any, or those that are revoked."""

    matters_with: Callable[[Params], object]

    def meaning_of_empty(self, params: Params) -> Empty:
        return Empty.REFUSED if self.matters_with(params) else super().meaning_of_empty(params)


def certificate(what: str, **options: Any) -> Text:
    doc = f"The name, id or URL of {what}: a secret with a PKCS#12 bundle, or a secret container."
    return Certificate(doc, cleared=None, **options)


def check(what: str, matters_with: Callable[[Params], object], **options: Any) -> Text:
    return _Check(
        f"The name, id or URL of the secret with {what}.",
        kinds=[barbican.SECRET],
        cleared=None,
        requires="2.8",
        matters_with=matters_with,
        instead_of_empty="To check certificates against nothing, give none.",
        **options,
    )


def revocation_list(authority: Text, **options: Any) -> Text:
    def has_an_authority(params: Params) -> bool:
        return bool((params.get(authority.name) or "").strip()) and not authority.says_none(params)

    return check("that authority's revocation list", has_an_authority, **options)


def check_authority(plan: Plan, authority: Text, revocations: Text) -> None:
    if plan.after(revocations) and not plan.after(authority):
        raise Failure(f"The option {revocations.name} needs {authority.name}.")
