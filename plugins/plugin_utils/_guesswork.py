"""Finds the tasks of a dry run that decide or calculate with a value which is known only after apply.

A placeholder that passes whole into an option is recognised there. But `when: port.mtu > 1400`, `| int` or `| hash`
leave no trace of it, so the dry run would go on with a guess. This follows registered values through the task's
templates, as Jinja parses them, without evaluating anything. It does not see through the keyword `vars`.
"""

from __future__ import annotations

import contextlib
import re
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, nodes

from ..module_utils._store.unknown import UNKNOWN, holds_unknown, is_planned_id, is_unknown

Values = list[Any]  # what an expression may give, as far as that holds a placeholder

_JINJA = Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
_KEEP_A_PLACEHOLDER = ("default", "d", "mandatory", "string", "trim")
_TELL_APART = ("unique", "union", "difference")  # a planned id differs from all others, as the real one will
_TAKE_A_PATH = ("selectattr", "rejectattr", "groupby", "json_query", "subelements", "rekey_on_member")
_MAKE_TEXT = ("join", "to_json", "to_nice_json", "to_yaml", "to_nice_yaml")


class _Guess(Exception):
    pass


class Guesswork:
    def __init__(self) -> None:
        self._variables: dict[str, Values] = {}

    def learn(self, variable: str, value: Any) -> None:
        """A task has registered or set the variable."""
        self._variables[variable] = _with_unknowns([value])

    def is_guessed(self, conditions: list[Any], loop: Any, loop_variable: str, arguments: Any) -> bool:
        """Whether the task's conditions, loop or arguments, all as written, rest on an unknown value."""
        scope = {
            **self._variables,
            "hostvars": [{name: one} for name in self._variables for one in self._variables[name]],
        }
        try:
            if any(scope.values()):
                scope[loop_variable] = _parts(_of_written(loop, scope))
                _of_written(arguments, scope)
                for text in map(str, conditions):
                    _decide(_of_written(text if "{{" in text else f"{{{{ {text} }}}}", scope))
        except _Guess:
            return True
        return False


def _of_written(written: Any, scope: dict[str, Values]) -> Values:
    if isinstance(written, dict):
        return _with_unknowns([{key: one} for key in written for one in _of_written(written[key], scope)])
    if isinstance(written, list):
        return [[one] for item in written for one in _of_written(item, scope)]
    with contextlib.suppress(
        TemplateSyntaxError, RecursionError
    ):  # Ansible reports that, unless the text is no template
        return _of(_JINJA.parse(written), scope) if isinstance(written, str) and "{" in written else []
    return []


def _of(node: nodes.Node, scope: dict[str, Values]) -> Values:
    match node:
        case nodes.Name():
            return scope.get(node.name, [])
        case nodes.Call(node=nodes.Name(), args=[nodes.Const(value="vars"), nodes.Const(value=name), *_]):
            return scope.get(name, [])
        case nodes.Call(node=nodes.Getattr(attr="get") as method, args=[nodes.Const(value=key), *_]):
            return _parts(_of(method.node, scope), key) + _of_each(node, scope, exclude=("node",))
        case nodes.Getattr(attr=key) | nodes.Getitem(arg=nodes.Const(value=key)):
            return scope.get(key, []) if _is_all_variables(node.node) else _parts(_of(node.node, scope), key)
        case nodes.Getitem():
            _decide(_of(node.arg, scope))
            whole = _of(node.node, scope)
            return _decide(whole) if isinstance(node.arg, nodes.Slice) else _parts(whole)
        case nodes.Call(node=nodes.Getattr(attr="append" | "extend" | "update" as method, node=nodes.Name(name=name))):
            added = _of_each(node, scope, exclude=("node",))
            scope[name] = [*scope.get(name, ()), *([[one] for one in added] if method == "append" else _decide(added))]
            return []
        case nodes.Filter(node=nodes.Node() as operand):
            return _filtered(node, _of(operand, scope), _of_each(node, scope, exclude=("node",)))
        case nodes.Test(name="defined" | "undefined"):
            return []
        case nodes.Test():
            _decide(_flat(_of_each(node, scope)))  # a test of a whole result, such as `changed`, is sure
            return []
        case nodes.Call(node=nodes.Getattr(attr="values" | "items") as method):
            return [[one] for one in _parts(_of(method.node, scope))]
        case nodes.Compare() | nodes.Call() | nodes.With() | nodes.AssignBlock():  # these may read any part of a value
            return _decide([UNKNOWN] * len(_of_each(node, scope)))
        case nodes.For() | nodes.Assign():
            values = _parts(_of(node.iter, scope)) if isinstance(node, nodes.For) else _of(node.node, scope)
            for target in (node.target, *node.target.find_all(nodes.Name)):
                if isinstance(target, (nodes.Name, nodes.NSRef)):
                    scope[target.name] = [*scope.get(target.name, ()), *values]
            return _of_each(node, scope, exclude=("target", "iter", "node"))
        case nodes.If() | nodes.CondExpr():
            _decide(_of(node.test, scope))
            return _of_each(node, scope, exclude=("test",))
        case nodes.List() | nodes.Tuple():
            return [[one] for one in _of_each(node, scope)]
        case nodes.Pair():
            return [{getattr(node.key, "value", None): one} for one in _of_each(node, scope)]
        case nodes.Template() | nodes.Output() | nodes.Concat() | nodes.Dict() | nodes.Helper():
            return _of_each(node, scope)
        case nodes.Add():  # which may join lists
            return _decide(_of_each(node, scope))
    return _decide(_flat(_of_each(node, scope)))


def _is_all_variables(node: nodes.Node) -> bool:
    is_of_a_host = isinstance(node, (nodes.Getattr, nodes.Getitem)) and node.node == nodes.Name("hostvars", "load")
    return is_of_a_host or node == nodes.Name("vars", "load")


def _of_each(node: nodes.Node, scope: dict[str, Values], exclude: tuple[str, ...] = ()) -> Values:
    return [value for child in node.iter_child_nodes(exclude) for value in _of(child, scope)]


def _filtered(node: nodes.Filter, operand: Values, arguments: Values) -> Values:
    name = node.name.rpartition(".")[2]
    if name in _KEEP_A_PLACEHOLDER:
        return operand + arguments
    _decide(operand)
    paths = [*node.args[: name in _TAKE_A_PATH], *(one.value for one in node.kwargs if one.key == "attribute")]
    if operand and not all(isinstance(path, nodes.Const) for path in paths):  # a variable may name any part
        raise _Guess
    texts = {str(keyword.key): keyword.value.value for keyword in node.kwargs if isinstance(keyword.value, nodes.Const)}
    if name == "map" and "attribute" in texts:
        items = _parts(operand)
        for key in str(texts["attribute"]).split("."):
            items = _parts(items, int(key) if key.isdecimal() else key)
        return [[one] for one in items]
    if name in ("first", "last", "random"):
        return _parts(operand)
    if name in ("length", "count"):
        return []
    if name in _MAKE_TEXT:
        return [UNKNOWN] * len(operand)
    if name in ("list", "reverse", "flatten"):
        return [_flat(operand)] if operand and name == "flatten" else operand
    if name in ("zip", "product"):
        return [[[one]] for one in _parts(operand + arguments)]
    items = _flat(_decide(operand + arguments))
    if name in _TELL_APART and not node.kwargs and all(isinstance(one, str) and is_planned_id(one) for one in items):
        return operand + arguments
    _decide(items)  # such as `sort`
    words = " ".join(str(one.value) for one in node.find_all(nodes.Const))  # as in `selectattr('mtu', 'eq', 1450)`
    for word in re.findall(r"\w+", words):
        _decide(_anywhere(operand + arguments, word))
    return operand + arguments


def _decide(values: Values) -> Values:
    """The values are used in a way that would read a placeholder's text, and not pass it on."""
    if any(map(is_unknown, values)):
        raise _Guess
    return values


def _parts(values: Values, key: Any = None) -> Values:
    """The items of lists, and the values of dictionaries: under this key, or all."""
    parts: Values = []
    for value in _decide(values):
        if isinstance(value, list) and not isinstance(key, str):
            parts += value
        elif isinstance(value, dict) and key in value:
            parts.append(value[key])
        elif isinstance(value, dict) and key is None:
            parts += value.values()
        else:  # a filter that is not followed here has given it another shape, so the key may be anywhere inside
            parts += [value, *_anywhere([value], key)]
    return _with_unknowns(parts)


def _flat(values: Values) -> Values:
    return [one for value in values for one in (_flat(value) if isinstance(value, list) else [value])]


def _anywhere(values: Values, key: str) -> Values:
    found = [value for value in _flat(values) if isinstance(value, dict)]
    return [one for value in found for one in (value.get(key), *_anywhere(list(value.values()), key))]


def _with_unknowns(values: Values) -> Values:
    return list(filter(holds_unknown, values))
