"""What a dry run says of a task that it cannot plan, because that needs something which only the real run will have."""

from __future__ import annotations

from .._cloud.errors import Failure
from .._cloud.secrets import MASK
from .._schema.fallout import Subject
from .._schema.fields import Field, Impact, Setting
from .._schema.options import Params
from .._schema.plan import Action
from .._schema.resource import Resource
from .._store.lookup import NotFound
from .._store.unknown import UNKNOWN, NotKnownYet, is_unknown, placeholder
from .outcome import ChangeRecord, OptionChange, Outcome, identified
from .progress import Progress


def is_only_a_doubt(progress: Progress, error: Failure) -> bool:
    store = progress.store
    if isinstance(error, NotFound):
        if error.typed.strip() == "default" and is_unknown(store.project_id):
            return True  # a service may give each new project such an object, as Neutron does a security group
        return store.is_only_planning and error.kind is not None and store.may_yet_appear(error.kind, error.typed)
    return store.is_only_planning and isinstance(error, NotKnownYet)


def doubtful_outcome(progress: Progress, cause: Failure) -> Outcome:
    resource, live = progress.resource, progress.live
    resource.warn(
        f"{cause} It may exist in the real run, so this task is not fully planned."
        if isinstance(cause, NotFound)
        else f"{cause} So this task is not fully planned."
    )
    progress.store.expect_unseen(resource.module)
    if resource.is_absent:
        action = Action.DELETE
    else:
        impacts = {field.impact_of(resource.wanted[field]) for field in resource.fields if field in resource.wanted}
        in_place = Action.REBUILD if Impact.REBUILD in impacts else Action.UPDATE
        action = Action.CREATE if live is None else Action.REPLACE if resource.allow_replace else in_place
    options_of_it = (field for field in resource.fields if not isinstance(field, Setting))
    given = [one for one in options_of_it if one in resource.wanted or one.name in resource.task.unknown_options]
    typed = {} if resource.is_absent else {field: _as_typed(progress, field) for field in given}
    options = tuple(OptionChange(one.name, None, typed[one], one, resource.wanted.get(one)) for one in typed)
    subject = Subject(resource.module, resource.typed_name, placeholder(is_id=True))
    change = ChangeRecord(
        action, identified(resource, live) if live else subject, options, is_certain=False, is_fully_planned=False
    )
    results = resource.results(live) if live else unknown_results(type(resource), subject)
    return Outcome(change, results, found=live, object=live)


def unknown_results(resource: type[Resource], subject: Subject) -> Params:
    unknown = {**{output.name: UNKNOWN for output in resource.outputs}, "name": subject.name, "id": subject.id}
    further = {
        output.name: {inner.name: UNKNOWN for inner in output.contains}
        or (subject.id if output.name == "id" else UNKNOWN)
        for output in resource.further_results
    }
    return {**dict.fromkeys(resource.result_keys, unknown), **further}


def _as_typed(progress: Progress, field: Field) -> object:
    typed = progress.resource.typed(field)
    return MASK if field.secret or field.may_hold_secrets else UNKNOWN if typed is None else typed
