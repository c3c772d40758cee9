"""Writes a module's DOCUMENTATION and RETURN from its declaration. `ansible-doc` takes nothing computed."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from plugins.module_utils._modules.info import ALL_PROJECTS, FILTERS, InfoModule
from plugins.module_utils._modules.module import Module
from plugins.module_utils._modules.state import StateModule
from plugins.module_utils._schema.fields import Field, Name
from plugins.module_utils._schema.options import ID, RENAMED_FROM, Empty, Option
from plugins.module_utils._schema.outputs import REGION, Output
from plugins.module_utils._schema.reference_fields import Narrowing, Parent, Reference
from plugins.module_utils._schema.resource import Resource
from plugins.module_utils._schema.spellings import OneOf
from plugins.module_utils._services.kind import Kind

Docs = dict[str, Any]

COLLECTION = "converge.openstack"
_FRAGMENT = f"{COLLECTION}._common"
_WITH_ACTION = "with RV(action)"
_STATE_RESULTS = (
    Output(
        "action",
        str,
        "What was done, or would be done in a dry run. One of V(create), V(update), V(replace), V(delete) and V(none), "
        "or for a server V(rebuild).",
        returned="unless the input or the login is refused",
    ),
    Output("changed_options", list, "The options that change.", returned=_WITH_ACTION),
    Output("resource", dict, "What the task is about, as C(kind), C(name) and C(id).", returned=_WITH_ACTION),
    Output(
        "removes",
        list,
        "Further objects that go, such as the children of a deleted one, each with C(kind), C(name) and C(id).",
        returned="when there are any",
    ),
)


def documentation(name: str, module: Module, version_added: str, common_overrides: Docs) -> Docs:
    if isinstance(module, StateModule):
        summary, description = _paragraphs(module.resource)
        fragments, options = [_FRAGMENT, f"{_FRAGMENT}.resource"], _state_options(module)
        if module.resource.only_updates:
            fragments.pop()  # it has `state` and `allow_replace`
    elif isinstance(module, InfoModule):
        kind = module.kind
        summary = f"List {kind.service.name} {kind.plural}"
        twin = f" M({COLLECTION}.{module.resource.module}) manages them." * (module.resource.module != name)
        description = [f"Returns the {kind.plural} that match all given options, from every page.{twin}"]
        fragments, options = [_FRAGMENT, f"{_FRAGMENT}.info"], _info_options(module)
    else:
        summary, description = _paragraphs(type(module))
        fragments, options = [_FRAGMENT], {option.name: _entry(option, option.doc) for option in module.options}
    return {
        "module": name,
        "short_description": summary,
        "version_added": version_added,
        "author": f"{COLLECTION} maintainers (!UNKNOWN)",
        "description": description,
        "extends_documentation_fragment": fragments,
        **(
            {"attributes": {"diff_mode": {"description": module.diff_doc, "support": "full"}}}
            if module.diff_doc
            else {}
        ),
        "options": {**options, **common_overrides},
    }


def returned(module: Module) -> Docs:
    results: Sequence[Output] = module.results
    if isinstance(module, StateModule):
        resource = module.resource
        first, others = resource.result_keys[:1], resource.result_keys[1:]
        doc = f"The {resource.kind.label}. A dry run predicts it."
        results = [
            *(Output(key, dict, doc, contains=resource.outputs) for key in first),
            *(Output(key, dict, f"The same as RV({first[0]}).") for key in others),
            *resource.further_results,
            *_STATE_RESULTS,
        ]
    elif isinstance(module, InfoModule):
        doc = f"The {module.kind.plural}."
        first_key, *other_keys = module.info.result_keys
        results = [
            Output(first_key, list, doc, contains=module.resource.outputs, returned="success"),
            *(Output(key, list, f"The same as RV({first_key}).", returned="success") for key in other_keys),
            *module.info.results_about_one,
        ]
    return {output.name: _result(output) for output in results}


def as_yaml(docs: Docs) -> str:
    class Dumper(yaml.SafeDumper):
        def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
            super().increase_indent(flow, False)

        def ignore_aliases(self, data: Any) -> bool:
            return True

    return yaml.dump(docs, Dumper=Dumper, sort_keys=False, width=85, allow_unicode=True)


def _paragraphs(declaration: type) -> tuple[str, list[str]]:
    summary, *description = (
        " ".join(text.split()) for text in inspect.cleandoc(declaration.__doc__ or "").split("\n\n")
    )
    if not description:
        raise TypeError(f"The docstring of {declaration.__name__} needs a summary, an empty line and a description")
    return summary, description


def _state_options(module: StateModule) -> Docs:
    resource = module.resource
    options = {}
    for option in resource.options:
        doc = option.doc or _name_doc(resource)
        options[option.name] = _entry(option, " ".join([doc, *_implied(resource, option)]))
    if ID in module.options:
        renames = RENAMED_FROM in resource.options
        doc = f"The id, which finds the {resource.kind.label} directly.{' With O(name), it renames it.' * renames}"
        first = {"name": options.pop("name")} if "name" in options else {}
        options = {**first, "id": _entry(ID, doc), **options}
    return options


def _name_doc(resource: type[Resource]) -> str:
    where = " in its project" if resource.kind.project_key else ""
    shape = "A UUID here" if resource.kind.id_shape is Kind.id_shape else "A name in the shape of an id"
    as_id = f" {shape} is taken for its id." if resource.takes_id else ""
    return f"The name, which finds the {resource.kind.label}{where}.{as_id}"


def _implied(resource: type[Resource], option: Option) -> Iterator[str]:
    """The sentences that follow from a field's settings."""
    if not isinstance(option, Field):
        return
    finds_it = [option in way for way in resource.found_by]
    is_parent = isinstance(option, Parent)
    if option.default is not None:
        yield f"A new {resource.kind.label} gets V({_as_typed(option.default)}) by default."
    if option.required_to_create:
        yield "Always needed." if all(finds_it) and not resource.takes_id else "Needed for creation."
    if option.only_if:
        yield f"Only where O({option.only_if.field.name}) is {_listed(option.only_if.values, 'or')}."
    if option.creation_only and "O(allow_rebuild)" not in option.doc:  # a rebuild uses it too
        yield "Used only for creation."
    if option.immutable and not is_parent and not all(finds_it):
        yield "It cannot change in place."
    yield from _about_empty(option)
    if option.identifies and not resource.only_updates:
        yield "With O(state=absent), an object that does not match this value stays."
    if option.requires and option.requires[0].isdigit():
        yield f"Needs {resource.kind.service.name} API version {option.requires}."


def _about_empty(field: Field) -> Iterator[str]:
    """Nothing is said where an empty value is simply refused."""
    spec, meaning = field.type_spec(), field.meaning_of_empty({})
    if spec["type"] not in ("str", "path", "list", "raw") or "options" in spec:
        return
    if meaning is Empty.OMITTED:
        yield "An empty value counts as omitted" + (", but O(state=absent) refuses one." if field.identifies else ".")
    elif meaning is Empty.CLEARS and not (isinstance(field, Name) or field.creation_only):
        yield "An empty value clears it."
    elif field.takes_none:
        yield "V(none) clears it, and an empty value is refused if it would."


def _info_options(module: InfoModule) -> Docs:
    options = {}
    for option in module.options:
        if option in (FILTERS, ALL_PROJECTS):
            continue
        doc = option.doc
        if option in module.own_fields and doc:
            pass  # written for this module
        elif isinstance(option, Reference) and not isinstance(option, Narrowing):
            whose = f"of the {option.to.label} with" if isinstance(option, Parent) else f"whose {_words(option)} has"
            doc = f"Only those {whose} this name or id."
        elif isinstance(option, Field) and not isinstance(option, Narrowing):
            doc = f"Only those whose {_words(option)} is this."
        needed = " Always needed." if isinstance(option, Field) and module.is_required(option) else ""
        options[option.name] = _entry(option, doc + needed)
    return options


def _entry(option: Option, doc: str) -> Docs:
    spelling = getattr(option, "spelling", None)
    if isinstance(spelling, OneOf) and f"V({spelling.choices[-1]})" not in option.doc:
        first, dot, rest = doc.partition(". ")
        one_of = "Each is one of" if option.spec().get("type") == "list" else "One of"
        doc = f"{first.rstrip('.')}. {one_of} {_listed(spelling.choices, 'and')}.{dot[1:]}{rest}"
    spec = {key: value for key, value in option.spec().items() if key not in ("no_log", "options")}
    entry = {"description": doc, **spec}
    if isinstance(option, Field) and option.parts() and "options" in option.spec():
        required = {"required": True}
        entry["suboptions"] = {
            part.name: {**_entry(part, part.doc), **(required if part.required_to_create else {})}
            for part in option.parts()
        }
    return entry


def _result(output: Output) -> Docs:
    entry: Docs = {"description": output.doc, "returned": output.returned, "type": output.type.__name__}
    if output.contains:
        is_an_object = any(one.name == "id" for one in output.contains)
        inner = sorted(
            [*output.contains, *([REGION] if is_an_object else [])],
            key=lambda one: (one.name != "id", one.name != "name", one.name),
        )
        entry |= {"elements": "dict"} if output.type is list else {}
        entry["contains"] = {
            one.name: {
                key: value for key, value in _result(one).items() if (key, value) != ("returned", Output.returned)
            }
            for one in inner
        }
    return entry


def _words(option: Option) -> str:
    return option.name.replace("_", " ")


def _as_typed(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _listed(values: Sequence[str], conjunction: str) -> str:
    *most, last = (f"V({value})" for value in values)
    return f"{', '.join(most)} {conjunction} {last}" if most else last
