"""The items of `allow_data_loss`: a kind, or one object as `kind/name`."""

from __future__ import annotations

import contextlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from ..._cloud.errors import Failure
from ..._schema.graph import Graph
from ..._schema.spellings import OneOf, respell
from ..._services.kind import Kind, Obj
from .guards import Casualty

OPTION = "allow_data_loss"


def parse_consent(items: Iterable[str], graph: Graph) -> list[str]:
    kinds, consent = OneOf(*sorted(one.module for one in graph.resources if one.holds_data)), []
    for item in filter(str.strip, items):
        typed, slash, name = item.partition("/")
        module = respell(OPTION, kinds, typed)
        if slash and not name.strip():  # an unset variable must not widen it to the whole kind
            raise Failure(f'Invalid {OPTION}: "{item}" names no {module} after its slash.')
        consent.append(module + slash + consent_name(graph.by_module[module].kind, name) if slash else module)
    return list(dict.fromkeys(consent))


def consent_name(kind: Kind, text: str) -> str:
    """A name or an id, in the one spelling that is compared."""
    with contextlib.suppress(ValueError):
        return kind.canonical_id(text) if kind.is_id(text.strip()) else kind.canonical_name(text)
    return text


def items_naming(module: str, kind: Kind, obj: Obj) -> list[str]:
    return [f"{module}/{consent_name(kind, obj.get('name') or '')}", f"{module}/{obj['id']}"]


def ambiguous(consent: Collection[str], lost: Iterable[Casualty]) -> Iterator[str]:
    """`lost` are the objects that go, and that no entry asks to."""
    named = defaultdict(set)
    for one in lost:
        if one.holds_data and one.module not in consent and one.consents[-1] not in consent:
            named[one.consents[0]].add(one.key.id)
    for item in (item for item in consent if len(named[item]) > 1):
        yield f'The item "{item}" of {OPTION} could mean any of {", ".join(sorted(named[item]))}: give each by its id.'


def naming_nothing(consent: Iterable[str], known: Collection[str]) -> list[str]:
    return [
        f'The item "{item}" of {OPTION} names nothing in this set: correct it, or remove it if that is gone.'
        for item in consent
        if "/" in item and item not in known
    ]
