"""The option `filters` of the `_info` modules. A value is compared as the option for that field would compare it."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

from ansible.module_utils.parsing.convert_bool import boolean

from .._cloud.errors import Failure
from .._schema.fields import UNREPORTED, Field
from .._schema.options import Params
from .._schema.reference_fields import Reference
from .._schema.resource import Resource
from .._services.kind import Obj

# Filter: whether an object with these tags passes it.
_TAG_FILTERS: dict[str, Callable[[set[str], set[str]], bool]] = {
    "tags": lambda wanted, tags: wanted <= tags,
    "any_tags": lambda wanted, tags: bool(wanted & tags),
    "not_tags": lambda wanted, tags: not wanted <= tags,
    "not_any_tags": lambda wanted, tags: not wanted & tags,
}
_SPELLINGS = {"tags-any": "any_tags", "not-tags": "not_tags", "not-tags-any": "not_any_tags", "tenant_id": "project_id"}


def filters_given(params: Params) -> Params:
    return {_SPELLINGS.get(key, key): value for key, value in (params["filters"] or {}).items()}


class Filters:
    def __init__(self, resource: Resource, filters: Params) -> None:
        self._resource = resource
        self._filters = filters
        self._outputs = {output.name: output for output in resource.outputs}

    def for_the_server(self) -> Obj:
        """Those that the server can apply, with the outcome that `passing` would give."""
        query = {}
        for key, value in self._filters.items():
            wire, field = self._wire(key), self._field(key)
            if wire in self._resource.kind.filters and isinstance(value, str) and value == value.strip():
                spelled = field.respelled(value, {}) if field else value
                if spelled and isinstance(spelled, str) and _as_boolean(value) is None:
                    query[wire] = spelled
        return query

    def passing(self, objects: list[Obj]) -> list[Obj]:
        views = [(obj, {**obj, **self._resource.to_result(obj)}) for obj in objects]
        for key in self._filters:
            if views and key not in _TAG_FILTERS and not any(key in view for _obj, view in views):
                raise Failure(f'Invalid filters: a {self._resource.kind.label} has no field "{key}".')
        return [obj for obj, view in views if all(self._passes(obj, view, key) for key in self._filters)]

    def _wire(self, key: str) -> str:
        return self._outputs[key].key if key in self._outputs else key

    def _field(self, key: str) -> Field | None:
        return next((field for field in self._resource.fields if field.wire == self._wire(key)), None)

    def _passes(self, obj: Obj, view: Obj, key: str) -> bool:
        wanted = self._filters[key]
        if key in _TAG_FILTERS:
            tags = wanted if isinstance(wanted, list) else str(wanted).split(",")
            return _TAG_FILTERS[key]({str(tag).strip() for tag in tags}, set(obj.get("tags") or ()))
        if contains(view.get(key), wanted):
            return True
        for other in self._resource.fields:
            if isinstance(other, Reference) and other.also_reported_as == key:
                each = wanted if isinstance(wanted, list) else [wanted]
                return contains(view.get(key), [other.respelled(one, obj) for one in each])
        field = self._field(key)
        if field is None or (actual := field.read(obj)) is UNREPORTED:
            return False
        return contains(field.respelled(actual, obj), field.respelled(wanted, obj))


def contains(actual: Any, wanted: Any) -> bool:
    """Whether a field passes a filter: a part of a dictionary or list is enough, and a list offers alternatives."""
    if isinstance(actual, list):
        return all(
            any(contains(item, one) for item in actual) for one in (wanted if isinstance(wanted, list) else [wanted])
        )
    if isinstance(wanted, list):
        return any(contains(actual, one) for one in wanted)
    if isinstance(actual, dict):
        if isinstance(wanted, str):  # Neutron's own way to filter fixed_ips: "ip_address=192.0.2.5"
            wanted = dict([wanted.partition("=")[::2]])
        return isinstance(wanted, dict) and all(key in actual and contains(actual[key], wanted[key]) for key in wanted)
    if isinstance(actual, bool):
        return actual is _as_boolean(wanted)
    if isinstance(wanted, bool):
        return str(actual).lower() == str(wanted).lower()
    return ("" if actual is None else str(actual)) == ("" if wanted is None else str(wanted))


def _as_boolean(value: Any) -> bool | None:
    with contextlib.suppress(TypeError):
        return boolean(value)
    return None
