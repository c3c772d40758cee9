"""Options that name a secret or a container in Barbican. Octavia takes only their URLs."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import Texts
from ..._schema.fields import Field, Labeller, Text
from ..._schema.options import Values
from ..._schema.task import Context
from ..._services import barbican
from ..._services.kind import Kind, Obj
from ..._store.lookup import NotFound
from ..._store.unknown import is_planned_id, is_unknown

SECRETS_AND_CONTAINERS = (barbican.SECRET, barbican.CONTAINER)


class _Named(str):
    """A URL that is shown by its object's name. Only a task that names one may ask Barbican for that."""

    kind: Kind

    @classmethod
    def of(cls, kind: Kind, url: str) -> _Named:
        named = cls(url)
        named.kind = kind
        return named


def by_name(value: Any) -> Any:
    """One URL or a list of them."""
    if isinstance(value, list):
        return list(map(by_name, value))
    kinds = (kind for kind in SECRETS_AND_CONTAINERS if value and f"{kind.path}/" in value and kind.is_id(value))
    return next((_Named.of(kind, value) for kind in kinds), value)


def with_names(values: Values) -> Values:
    """For an export."""
    return {
        field: by_name(one) if isinstance(field, (Certificate, Certificates)) else one for field, one in values.items()
    }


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
    return _Named.of(kind, obj["id"] if is_unknown(obj["id"]) else obj[kind.id_key])


def _shown(url: str | None, label: Labeller) -> str | None:
    if isinstance(url, _Named):
        with contextlib.suppress(Failure):
            name = label(url.kind, barbican.id_in(url))
            return str(url) if name == barbican.id_in(url) else name
    return url and str(url)


@dataclass(eq=False, repr=False, kw_only=True)
class Certificate(Text):
    kinds: Sequence[Kind] = SECRETS_AND_CONTAINERS

    def parse(self, typed: Any) -> Any:
        return typed.strip()

    def names_in(self, wanted: Any) -> Iterator[tuple[Kind, str]]:
        return _names_in([wanted], self.kinds)

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return wanted and _resolved(self, wanted, self.kinds, context, [(live or {}).get(self.wire) or ""])

    def current(self, wanted: Any, obj: Obj) -> Any:
        current = self.read(obj)
        return by_name(current) if isinstance(wanted, _Named) and isinstance(current, str) else current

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

    def current(self, wanted: Any, obj: Obj) -> Any:
        current = self.read(obj)
        return (
            by_name(current)
            if isinstance(current, list) and any(isinstance(one, _Named) for one in wanted)
            else current
        )

    def key(self, value: Any) -> Any:
        return frozenset(map(barbican.id_in, value or ()))

    def show(self, value: Any, label: Labeller) -> Any:
        return sorted(str(_shown(url, label)) for url in value or ())
