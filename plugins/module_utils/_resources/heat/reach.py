"""Which resources of the outermost template a change reaches, also by way of others. Nothing here does I/O."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from ..._services.kind import Obj
from . import differences
from .definition import Definition, arguments_of, mappings_in
from .documents import section


class Reach:
    def __init__(self, old: Definition, new: Definition, parameters: Collection[str]) -> None:
        """`parameters` are those whose value changes."""
        self._before, self._after = (section(one.whole_template, "resources") for one in (old, new))
        before, after = (one.whole_environment for one in (old, new))
        self._environments = before, after
        self._environment_differs = bool(differences.differing(before, after))
        defaults = _changed_keys(before.get("parameter_defaults", {}), after.get("parameter_defaults", {}))
        self._parameters = {*parameters, *defaults, *_changed_keys(old.declared, new.declared)}
        conditions = [{"all": one.template.get("conditions") or one.template.get("Conditions")} for one in (old, new)]
        self._conditions_differ = bool(differences.differing(*conditions)) or self._uses(conditions[1], ())
        self.resources = _changed_keys(self._before, self._after)
        while news := {name for name in self._after.keys() - self.resources if self._is_reached(self._after[name])}:
            self.resources |= news

    def properties_of(self, name: str) -> set[str]:
        """Those that may get another value."""
        before, after = (_properties(one.get(name, {})) for one in (self._before, self._after))
        return _changed_keys(before, after) | {key for key in after if self._depends(after[key])}

    def values_within(self, name: str, key: str) -> list[Any]:
        """All that the property will have, at any depth of the resource, and all that those are made from."""
        return _sources([self._after.get(name), self._environments[1]], key)

    def changes_within(self, name: str, key: str) -> bool:
        """Whether a property of this name may get another value, in a group's member or in a nested template."""
        before, after = _sources([self._before.get(name), self._environments[0]], key), self.values_within(name, key)
        differs = bool(differences.differing({key: before}, {key: after})) or self._depends(after)
        return differs and name in self.resources

    def _is_reached(self, snippet: Obj) -> bool:
        of_type = snippet.get("type") or snippet.get("Type")
        is_plain = isinstance(of_type, str) and of_type.startswith("OS::") and "Group" not in of_type
        is_conditional = self._conditions_differ and bool(snippet.keys() & {"condition", "Condition"})
        return self._depends(snippet) or is_conditional or (self._environment_differs and not is_plain)

    def _depends(self, value: Any) -> bool:
        is_conditional = self._conditions_differ and bool(arguments_of(value, "if", "Fn::If"))
        return is_conditional or self._uses(value, self.resources)

    def _uses(self, value: Any, resources: Collection[str]) -> bool:
        calls = arguments_of(value, "get_param", "get_resource", "get_attr", "Ref", "Fn::GetAtt")
        return any(not isinstance(name, str) or name in self._parameters or name in resources for name, *_path in calls)


def _sources(documents: list[Any], key: str) -> list[Any]:
    """A value may be handed down through parameters. Their names alone are followed, which errs towards more."""
    given = [
        {**_properties(one), **{name: entry.get("default") for name, entry in section(one, "parameters").items()}}
        for one in mappings_in(documents)
    ] + [one.get("parameter_defaults") or {} for one in mappings_in(documents)]
    names, values = [key], []
    for name in names:
        found = [one[name] for one in given if one.get(name) is not None]
        used = {call[0] for call in arguments_of(found, "get_param") if isinstance(call[0], str)}
        values += found
        names += sorted(used - {*names})
    return values


def _properties(snippet: Obj) -> Obj:
    properties = snippet.get("properties") or snippet.get("Properties")
    return properties if isinstance(properties, dict) else {}


def _changed_keys(before: Obj, after: Obj) -> set[str]:
    return {key for key in {*before, *after} if differences.differing({key: before.get(key)}, {key: after.get(key)})}
