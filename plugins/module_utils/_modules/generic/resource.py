"""The `resource` module: one object of any type that openstacksdk has."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

from ..._cloud.errors import Failure, doing
from ..._cloud.secrets import masked
from ..._engine.describing import as_json
from ..._engine.outcome import ChangeRecord, OptionChange
from ..._schema.fallout import Subject
from ..._schema.options import UNKNOWN_OPTIONS, Control, Params, is_blank
from ..._schema.outputs import Output
from ..._schema.plan import Action
from ..._schema.resource import Resource
from ..._services.kind import Kind, Obj
from ..._store.live import LiveStore
from ..._store.notes import ANY_MODULE, Note, unseen_object
from ..._store.unknown import UNKNOWN, holds_unknown, placeholder
from ..module import Mode, Module
from ..state import STATE, diff_of
from . import sdk_objects
from .sdk_type import SERVICE, SHOW_SECRETS, TYPE, SdkType, for_the_result, planned_objects, sdk_type

_ATTRIBUTES = Control(
    "Its attributes, under openstacksdk's names. C(id) finds it, or else C(name) within the project and the parents "
    "that are given, such as C(network_id). Without both, it is the one object that has all the attributes.",
    name="attributes",
    type="dict",
    required=True,
    may_hold_secrets=True,
)
_ONLY = Control("Compare and change only these attributes.", name="updateable_attributes", type="list")
_NEVER = Control(
    "Use these attributes only for creation, as a password must be, which no read shows.",
    name="non_updateable_attributes",
    type="list",
)
_WAIT = Control(
    "Wait until its status has settled, or until it is gone. Some types stay pending until another object uses them.",
    name="wait",
    replaces_common_option=True,
)


class ResourceModule(Module):
    """Manage an object of any type that openstacksdk knows

    For types that have no module, and that the SDK reads by an id alone. It lacks the other modules' checks: it deletes
    what the service lets it, and a dry run cannot foresee a refusal or a full quota.

    Its change is in the plan. Later tasks of a dry run do not see it, so the plan is incomplete if one refers to what
    it would make, or if it changes or deletes an object that has a module.
    """

    options = (SERVICE, TYPE, _ATTRIBUTES, STATE, _ONLY, _NEVER, _WAIT, SHOW_SECRETS)
    results = (
        Output(
            "resource", dict, "The object, with openstacksdk's fields. A dry run predicts those that the task gives."
        ),
        Output("action", str, "One of V(create), V(update), V(delete) and V(none).", returned="success"),
        Output("changed_options", list, "The attributes that change.", returned="success"),
    )
    diff_doc = "Shows the changed attributes, before and after."
    needs_project = False
    unlogged_options = (_ATTRIBUTES.name,)

    def __init__(self, resources: Sequence[type[Resource]]) -> None:
        self._declared = [resource for resource in resources if not resource.only_updates]

    def parse(self, params: Params) -> Params:
        SERVICE.take(params)
        TYPE.take(params)
        attributes = params[_ATTRIBUTES.name]
        if not attributes:
            raise Failure("The option attributes is empty.")
        selecting = attributes.keys() & {"id", "name"} or (attributes.keys() if params["state"] == "absent" else ())
        for key, value in attributes.items():
            if key in selecting and (value in (None, [], {}) or is_blank(value)):
                raise Failure(
                    f"The attribute {key} is empty, and would choose the object. Give it a value, or omit it."
                )
            if key != "description" and is_blank(value):
                raise Failure(f"The attribute {key} is empty. Give it a value, or omit it. To clear it, give null.")
        if stray := sorted(set(params[_ONLY.name] or ()) - attributes.keys()):
            raise Failure(f"The option {_ONLY.name} lists {', '.join(stray)}, which attributes lacks.")
        return params

    def identity(self, params: Params) -> Any:
        attributes = params[_ATTRIBUTES.name]
        return "resource", TYPE.take(params), attributes.get("id") or attributes.get("name") or ""

    def unplanned_result(self, params: Params) -> Params:
        return {"changed": True, "resource": {**masked(params[_ATTRIBUTES.name]), "id": placeholder(is_id=True)}}

    def run(self, store: LiveStore, params: Params, result: Params, mode: Mode) -> None:
        if not mode.check and holds_unknown(params[_ATTRIBUTES.name]):
            raise Failure("This task runs for real, but uses a value that a dry run has only planned.")
        with sdk_type(store, params, may_write=not mode.check) as kind:
            wanted = kind.canonical(params[_ATTRIBUTES.name])
            declared = self._own_kind_for(kind)
            with doing(f"find the {kind.label}"):
                live = sdk_objects.find(store, kind, wanted, declared, to_delete=params["state"] == "absent")
            change, sent = _change(kind, params, wanted, live)
            if change.is_a_change:
                kind.require(change.action.value)
            if mode.check:
                change = self._plan(store, kind, params, change)
                obj = {**(live or dict.fromkeys(kind.declaration._body_mapping().values(), UNKNOWN)), **sent}
                obj["id"] = change.subject.id
            else:
                mode.record("", dataclasses.replace(change, has_failed=change.is_a_change))
                with doing(f"{change.action.value} the {kind.label}"):
                    obj = sdk_objects.carry_out(store, kind, change.action, live, sent, waits=params[_WAIT.name])
                change = dataclasses.replace(change, subject=dataclasses.replace(change.subject, id=obj.get("id")))
        mode.record("", change)
        options = [option.name for option in change.options]
        result.update(changed=change.is_a_change, action=change.action.value, changed_options=options)
        if params["state"] == "present":
            result["resource"] = for_the_result(kind, obj, params)
        if mode.diff and change.is_a_change:
            result["diff"] = diff_of(as_json(change))

    def _plan(self, store: LiveStore, kind: SdkType, params: Params, change: ChangeRecord) -> ChangeRecord:
        subject, attributes = change.subject, params[_ATTRIBUTES.name]
        words = {subject.id, subject.name} - {None, ""}
        is_nameless = not attributes.keys() & {"id", "name"}
        is_blind = params.get(UNKNOWN_OPTIONS) or any(
            (is_nameless and kind.may_be_that_of(note))
            or words & {note["id"], (note["object"] or {}).get("name")}
            or f"name={subject.name}".lower() in note["terms"]
            for note in planned_objects(store)
        )
        if is_blind or holds_unknown([attributes.get("id"), attributes.get("name")]):
            store.note_gap(
                f'The task for {kind.label} "{subject.name or subject.id}" does not see what earlier ones plan'
            )
            change = dataclasses.replace(change, is_certain=False)
        if change.action is Action.CREATE:
            store.expect_unseen(ANY_MODULE)
            store.adopt_notes([unseen_object(str(subject.name))] if subject.name else [])
        elif change.is_a_change and (declared := self._own_kind_for(kind)):
            store.note_gap(f"Later tasks do not see what the module resource does to a {declared.label}")
        if change.is_a_change:
            store.adopt_notes([Note("openstacksdk", kind.label, str(subject.id), {"name": subject.name})])
        return change

    def _own_kind_for(self, kind: SdkType) -> Kind | None:
        def last_part(path: str) -> str:
            return path.rpartition("/")[2]

        for resource in self._declared:
            is_same_path = last_part(resource.kind.path) == last_part(kind.declaration.base_path)
            if is_same_path and kind.service_type in resource.kind.service.types:
                return resource.kind
        return None


def _change(kind: SdkType, params: Params, wanted: Obj, live: Obj | None) -> tuple[ChangeRecord, Obj]:
    """With the attributes to send."""
    known = live or {**wanted, "id": wanted.get("id") or placeholder(is_id=True)}
    subject = Subject(kind.label, known.get("name"), known["id"])
    if params["state"] == "absent":
        description = kind.masked({key: value for key, value in (live or {}).items() if key in ("name", *wanted)})
        return ChangeRecord(Action.DELETE if live else Action.NONE, subject, description=description), {}
    sent = wanted
    if live:
        only, never = (kind.canonical(dict.fromkeys(params[option.name] or ())) for option in (_ONLY, _NEVER))
        compared = (wanted if params[_ONLY.name] is None else only).keys() - never.keys()
        sent = sdk_objects.differences({key: wanted[key] for key in wanted if key in compared}, live)
    before, after = kind.masked({key: (live or {}).get(key) for key in sent}), kind.masked(sent)
    options = tuple(OptionChange(key, before[key], after[key], sent=sent[key]) for key in sent)
    action = Action.CREATE if live is None else Action.UPDATE if sent else Action.NONE
    return ChangeRecord(action, subject, options), sent
