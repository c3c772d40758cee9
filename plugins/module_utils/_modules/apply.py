"""The `apply` module: a whole set of objects in one task."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._cloud.errors import Failure
from .._engine.outcome import identified
from .._schema.graph import Graph
from .._schema.marks import set_name
from .._schema.options import Params, Switch
from .._schema.outputs import Output
from .._schema.resource import Resource
from .._schema.spellings import OneOf, first_few, respell
from .._store.live import LiveStore
from .module import Mode, Module
from .sets import report
from .sets.applying import SetRun
from .sets.entries import Entry, read_entries
from .sets.members import Survey
from .sets.order import ordered_steps
from .sets.passes import Pass, TheSet
from .sets.planning import SetPlan, plan_set
from .state import StateModule, diff_of

_MOST_THREADS = 50
_WHEN_PLANNED = "once the set is planned"


class ApplyModule(Module):
    """Make a whole set of objects as listed, in parallel

    Plans all entries first, and writes nothing if any of them is refused. Then it applies them in the order that their
    references give, several at a time.

    Each object gets the mark of the set, in a tag, a metadata key or its description. By that mark alone it finds the
    members that are no longer listed, so there is no state file.
    """

    options = (
        Switch(
            "The name of the set, in at most 32 lower-case letters, digits, dots, hyphens and underscores.",
            name="name",
            type="str",
            required=True,
        ),
        Switch(
            "For each module's name, such as V(network), a list of entries in any order. An entry takes that module's "
            "options, "
            "except the connection options, O(project), O(wait) and O(timeout). With C(keep) set to V(true) it is "
            "managed "
            "without the mark, and so is never pruned. C(register) names its result, and a dictionary with the single "
            "key C(ref) "
            "stands for a value in such a result, given as a path like V(vip.port.all_fixed_ips).",
            name="resources",
            type="dict",
        ),
        Switch(
            "V(absent) deletes all members, as O(prune) would. It needs only O(name).",
            name="state",
            type="str",
            default="present",
            choices=["present", "absent"],
        ),
        Switch(
            "Delete the members that are no longer listed. Nothing without the set's mark is deleted with them.",
            name="prune",
        ),
        Switch(
            "The kinds that hold data and may be pruned all the same, such as V(volume) or V(server).",
            name="allow_data_loss",
            type="list",
            elements="str",
        ),
        Switch(
            "The RV(plan_id) of a dry run. If the plan has changed since, the task fails before any write.",
            name="approved",
            type="str",
        ),
        Switch(
            f"How many objects to work on at a time, from 1 to {_MOST_THREADS}.",
            name="parallelism",
            type="int",
            default=10,
        ),
    )
    results = (
        Output(
            "changes",
            list,
            "One item for each object that changes, as in the JSON of the C(plan) callback.",
            returned=_WHEN_PLANNED,
        ),
        Output("plan_id", str, "A digest of the planned changes, for O(approved).", returned=_WHEN_PLANNED),
        Output(
            "registered", dict, "The results of the entries with C(register), by that name.", returned=_WHEN_PLANNED
        ),
        Output(
            "leftovers",
            list,
            "The members that are no longer listed and stay, each with C(kind), C(name) and C(id). Without O(prune), "
            "only the kinds that O(resources) names are searched.",
            returned=_WHEN_PLANNED,
        ),
        Output(
            "unprunable",
            list,
            "The listed objects that cannot carry a mark, each with C(kind), C(name) and C(id).",
            returned=_WHEN_PLANNED,
        ),
        Output(
            "errors",
            list,
            "All that is wrong, each with its entry's kind and position.",
            returned="when entries are refused or fail",
        ),
    )
    diff_doc = "Shows the changed options of each object, before and after."
    unlogged_options = ("resources",)

    def __init__(self, resources: Sequence[type[Resource]]) -> None:
        self._graph = Graph(resources)
        self._modules = {resource.module: StateModule(resource) for resource in resources if resource.needs_project}

    def prepare(self, params: Params) -> Any:
        if not 1 <= params["parallelism"] <= _MOST_THREADS:
            raise Failure(f"Invalid parallelism: it must be from 1 to {_MOST_THREADS}, not {params['parallelism']}.")
        if params["approved"] is not None and not params["approved"].strip():
            raise Failure("The option approved is empty. Omit it to apply without approval.")
        if params["state"] == "present" and params["resources"] is None:
            raise Failure("Give resources, or state: absent to delete the whole set.")
        if params["state"] == "present" and params["prune"] and not any(params["resources"].values()):
            raise Failure(
                "The option resources lists nothing, so prune would delete the whole set. An unset variable is the "
                "usual cause. If you mean it, use state: absent."
            )
        self._kinds_that_may_lose_data(params)
        return "apply", respell("name", set_name, params["name"])

    def run(self, store: LiveStore, params: Params, result: Params, mode: Mode) -> None:
        operation, destroys = store.operation, params["state"] == "absent"
        the_set = TheSet(
            name=respell("name", set_name, params["name"]),
            operation=operation,
            graph=self._graph,
            prunes=params["prune"] or destroys,
            allow_data_loss=self._kinds_that_may_lose_data(params),
            waits=params["wait"],
            parallelism=params["parallelism"],
            record=mode.record,
        )
        errors: list[str] = []
        entries = read_entries(params["resources"] or {}, self._modules, errors)
        if errors:
            errors += _bad_options(entries)
            raise _refusal(result, errors)
        survey = Survey(operation, the_set.name, the_set.parallelism)
        named = {key.strip().rpartition(".")[2] for key in params["resources"] or {}}
        searched = [module.resource for name, module in self._modules.items() if the_set.prunes or name in named]
        survey.read([] if destroys else entries, searched)
        if destroys:
            survey.spare(entry for entry in entries if entry.keep)
        steps = ordered_steps([] if destroys else entries)
        plan = plan_set(the_set, survey, steps, store, is_final=mode.check or bool(params["approved"]))
        if plan.errors:
            raise _refusal(result, [*plan.errors.values(), *_bad_options([step.entry for step in plan.skipped])])
        result["plan_id"] = report.plan_id(the_set.name, operation.project_id, plan)
        if params["approved"] and params["approved"].strip() != result["plan_id"]:
            raise Failure(
                f"Nothing was written: the plan is now {result['plan_id']}, and not the approved "
                f"{params['approved'].strip()}. Review a new dry run."
            )
        done: Pass = plan if mode.check else SetRun(plan)
        try:
            if isinstance(done, SetRun):
                done.run()
        except KeyboardInterrupt:
            raise Failure("Interrupted. What was done is under changes, and the next run finishes the rest.") from None
        finally:
            store.adopt_notes(done.notes)
            _report(plan, done, store, result, mode)
        if done.errors:
            result["errors"] = list(done.errors.values())
            skipped = f" {len(done.skipped)} that depend on them were skipped." if done.skipped else ""
            unpruned = " Pruning stopped there." if plan.doomed_ids else ""
            raise Failure(report.all_errors(f"{len(done.errors)} failed.{skipped}{unpruned}", result["errors"]))

    def _kinds_that_may_lose_data(self, params: Params) -> set[str]:
        kinds = OneOf(*(name for name, module in self._modules.items() if module.resource.holds_data))
        return {respell("allow_data_loss", kinds, kind) for kind in params["allow_data_loss"] or () if kind.strip()}


def _bad_options(entries: list[Entry]) -> list[str]:
    """What can be told without a plan, so that one run reports it too."""
    errors = []
    for entry in entries:
        try:
            if not any(map(entry.refs, entry.options)):
                entry.module.prepare(entry.params({}))
        except Failure as error:
            errors.append(f"{entry}: {error}")
    return errors


def _refusal(result: Params, errors: list[str]) -> Failure:
    result["errors"] = errors = list(dict.fromkeys(errors))
    return Failure(report.all_errors("Nothing was written, because:", errors))


def _report(plan: SetPlan, done: Pass, store: LiveStore, result: Params, mode: Mode) -> None:
    entries = report.journal_entries(done, list(plan.outcomes))
    for key, entry in entries.items():
        mode.record(key, entry)
    changes = report.changes_of(entries)
    staying = [
        one for one in plan.leftovers if not done.is_claimed(one) and (one not in done.outcomes or one in done.errors)
    ]
    result.update(
        changed=bool(changes),
        changes=changes,
        registered=dict(done.registered),
        leftovers=[identified(member.resource(store, {}, {}), member.obj) for member in staying],
        unprunable=list(done.unprunable.values()),
    )
    if mode.diff and changes:
        result["diff"] = [diff_of(change) for change in changes if not change["failed"]]
    warnings = store.operation.warnings
    warnings += [*plan.warnings, *done.warnings]
    if staying and not plan.the_set.prunes:
        listed = first_few(list(map(str, staying)))
        warnings.append(f"No longer listed, but still in the set: {listed}. Set prune: true to delete them.")
