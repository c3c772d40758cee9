"""Options that name a secret or a container in Barbican. Octavia takes only their URLs."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import Texts
from ..._schema.fields import Field, Labeller, Text
from ..._schema.task import Context
from ..._services import barbican
from ..._services.kind import Kind, Obj
from ..._store.lookup import NotFound
from ..._store.unknown import is_planned_id, is_unknown

SECRETS_AND_CONTAINERS = (barbican.SECRET, barbican.CONTAINER)


class _Url(str):
    """A planned object has only its planned id, from which its kind cannot be told."""

    kind: Kind


def _is_a_url(text: str) -> bool:
    return "://" in text


def _names_in(typed: Sequence[str], kinds: Sequence[Kind]) -> Iterator[tuple[Kind, str]]:
    return ((kind, text) for text in typed if text and not _is_a_url(text) for kind in kinds)


def _resolved(field: Field, typed: str, kinds: Sequence[Kind], context: Context, current: Sequence[str]) -> str:
    """A URL is taken at its word: it may lead to another project's secret, or to another key manager."""
    if _is_a_url(typed) or typed in current or (is_unknown(typed) and not is_planned_id(typed)):
        return typed
    found = [(kind, obj) for kind in kinds if (obj := context.lookup.by_name_or_id(kind, typed, {}))]
    in_use = [(kind, obj) for kind, obj in found if obj["id"] in map(barbican.id_in, current)]
    if not found:
        what = " or ".join(kind.label for kind in kinds)
        raise NotFound(f'No {what} "{typed}" was found, for the option {field.name}.', kinds[0], typed)
    if len(found) > 1 and not in_use:
        both = " and ".join(f"the {kind.describe(obj)}" for kind, obj in found)
        raise Failure(f"The option {field.name} could mean {both}: give the id of the one you mean.")
    kind, obj = (in_use or found)[0]
    url = _Url(obj["id"] if is_unknown(obj["id"]) else obj[kind.id_key])
    url.kind = kind
    return url


def _shown(url: str | None, label: Labeller) -> str | None:
    """By its name, if it has one that this login can see."""
    kinds = [kind for kind in SECRETS_AND_CONTAINERS if f"{kind.path}/" in (url or "")]
    kind = url.kind if isinstance(url, _Url) else next(iter(kinds), None)
    if url and kind and (is_planned_id(url) or kind.is_id(url)):
        with contextlib.suppress(Failure):
            name = label(kind, barbican.id_in(url))
            return url if name == barbican.id_in(url) else name
    return url


@dataclass(eq=False, repr=False, kw_only=True)
class Certificate(Text):
    kinds: Sequence[Kind] = SECRETS_AND_CONTAINERS

    def parse(self, typed: Any) -> Any:
        return typed.strip()

    def names_in(self, wanted: Any) -> Iterator[tuple[Kind, str]]:
        return _names_in([wanted], self.kinds)

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return wanted and _resolved(self, wanted, self.kinds, context, [(live or {}).get(self.wire) or ""])

    def key(self, value: Any) -> Any:
        return barbican.id_in((value or "").strip())

    def show(self, value: Any, label: Labeller) -> Any:
        return _shown(value, label)


class Certificates(Texts):
    def names_in(self, wanted: Any) -> Iterator[tuple[Kind, str]]:
        return _names_in(wanted or (), SECRETS_AND_CONTAINERS)

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        current = (live or {}).get(self.wire) or ()
        return list(dict.fromkeys(_resolved(self, typed, SECRETS_AND_CONTAINERS, context, current) for typed in wanted))

    def key(self, value: Any) -> Any:
        return frozenset(map(barbican.id_in, value or ()))

    def show(self, value: Any, label: Labeller) -> Any:
        return sorted(str(_shown(url, label)) for url in value or ())
