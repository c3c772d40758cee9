"""The `apply` module: a whole set of objects in one task."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from .._cloud.errors import Failure
from .._cloud.run_folder import digest
from .._schema.graph import Graph
from .._schema.marks import set_name
from .._schema.options import Control, Params
from .._schema.outputs import Output
from .._schema.resource import Resource
from .._schema.spellings import OneOf, respell
from .._schema.task import Task
from .._store.live import LiveStore, sentence
from .._store.unknown import UNKNOWN
from .arguments import no_log_values
from .chosen_addresses import was_chosen
from .module import Mode, Module
from .sets.applying import SetRun
from .sets.consent import parse_consent
from .sets.entries import TheSet, kind_name, read_entries
from .sets.parts import parts_of
from .sets.plan_id import plan_id
from .sets.planning import SetPlan
from .sets.report import all_errors, record_refusals, report, report_refusal
from .sets.steps import Step
from .sets.survey import survey_of
from .state import StateModule

_MOST_THREADS = 50
_once_planned = partial(Output, returned="once the set is planned")


class ApplyModule(Module):
    """Make a whole set of objects as listed, in parallel

    Plans all entries first, and writes nothing if any of them is refused. Then it carries out that plan, several
    objects at a time, and refuses any write that the plan does not hold.

    Each object gets the mark of the set, in a tag, a metadata key or its description. By that mark alone it finds the
    members that are no longer listed, so there is no state file.
    """

    options = (
        Control(
            "The name of the set, in at most 32 lower-case letters, digits, dots, hyphens and underscores.",
            name="name",
            type="str",
            required=True,
        ),
        Control(
            "For each module's name, such as V(network), a list of entries in any order. An entry takes that module's "
            "options, "
            "except the connection options, O(project), O(wait) and O(timeout). With C(keep) set to V(true) it is "
            "managed "
            "without the mark, and so is never pruned. C(register) names its result, and a dictionary with the single "
            "key C(ref) "
            "stands for a value in such a result, given as a path like V(vip.port.all_fixed_ips). It may also be a "
            "list of such dictionaries, called parts, nested freely, as the lookup P(converge.openstack.each#lookup) "
            "gives. A ref then means the C(register) of its own part first.",
            name="resources",
            type="raw",
        ),
        Control(
            "V(absent) deletes all members, as O(prune) would. It needs only O(name).",
            name="state",
            type="str",
            default="present",
            choices=["present", "absent"],
        ),
        Control(
            "Delete the members that are no longer listed, with what they own, such as a container's objects.",
            name="prune",
        ),
        Control(
            "What holds data and may be pruned all the same: one object by its name or id, as in V(server/web-3), or a "
            "whole kind, such as V(volume), V(server) or V(floating_ip).",
            name="allow_data_loss",
            type="list",
        ),
        Control(
            "The names of other sets. Their members that O(resources) lists move to this one, with what they own.",
            name="take_from",
            type="list",
        ),
        Control(
            "How many servers are restarted, rebuilt or replaced at a time. Their pool members are disabled meanwhile. "
            "O(timeout) counts anew for each turn, and the first failure stops the roll.",
            name="serial",
            type="int",
            default=1,
        ),
        Control(
            "Whether a pool member that was C(ONLINE) must be so again before the next server's turn. Set it to "
            "V(false) for servers that only a later play sets up.",
            name="wait_for_health",
            default=True,
        ),
        Control(
            "The services that hold no members, such as V(Manila). They are not searched. Otherwise a service that is "
            "missing from the catalog, or that refuses this login, makes the plan of O(prune) incomplete.",
            name="skip_services",
            type="list",
        ),
        Control(
            "The RV(plan_id) of a dry run. If the plan has changed since, the task fails before any write. It may hold "
            "several, with spaces between them, such as all those of one playbook.",
            name="approved",
            null_is_empty=True,
            type="str",
        ),
        Control(
            f"How many objects to work on at a time, from 1 to {_MOST_THREADS}.",
            name="parallelism",
            type="int",
            default=10,
        ),
    )
    results = (
        _once_planned(
            "changes", list, "One item for each object that changes, as in the JSON of the C(plan) callback."
        ),
        _once_planned("plan_id", str, "A digest of all that the plan would send, for O(approved)."),
        _once_planned(
            "registered",
            dict,
            "The results of the entries with C(register), by that name. For a name that several parts use, a list.",
        ),
        _once_planned(
            "outdated",
            list,
            "Where a server differs from its entry and stays so. Each item has C(kind), C(name), C(id), C(option), "
            "C(has) and C(wants).",
        ),
        _once_planned("quotas", list, "Each quota whose use changes, as in the JSON of the C(plan) callback."),
        _once_planned(
            "leftovers",
            list,
            "The members that are no longer listed and stay, each with C(kind), C(name) and C(id). Without O(prune), "
            "only the kinds that O(resources) names are searched.",
        ),
        _once_planned(
            "unprunable", list, "The listed objects that cannot carry a mark, each with C(kind), C(name) and C(id)."
        ),
        _once_planned(
            "incomplete_because", list, "Why RV(changes) may lack some. It is empty for a plan that can be trusted."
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
        self._graph = Graph([resource for resource in resources if resource.needs_project])
        self._modules = {resource.module: StateModule(resource) for resource in self._graph.resources}

    def parse(self, params: Params) -> TheSet:
        is_torn_down, resources, approved = params["state"] == "absent", params["resources"], params["approved"]
        if not 1 <= params["parallelism"] <= _MOST_THREADS:
            raise Failure(f"Invalid parallelism: it must be from 1 to {_MOST_THREADS}, not {params['parallelism']}.")
        if params["serial"] < 1:
            raise Failure(f"Invalid serial: it must be at least 1, not {params['serial']}.")
        if approved is not None and not approved.strip():
            raise Failure("The option approved is empty. Omit it to apply without approval.")
        if resources is None and not is_torn_down:
            raise Failure("Give resources, or state: absent to delete the whole set.")
        name = respell("name", set_name, params["name"])
        take_from = [respell("take_from", set_name, typed) for typed in params["take_from"] or () if typed.strip()]
        if name in take_from:
            raise Failure(f'The option take_from names this very set, "{name}": give the set that the members leave.')
        parts = list(parts_of([] if resources is None else resources))
        malformed: list[str] = []
        basis = Task({"wait": params["wait"]}, set_name=name, former_sets=take_from)
        entries = read_entries(parts, self._modules, basis, malformed)
        if params["prune"] and not (is_torn_down or malformed) and all(entry.is_absent for entry in entries):
            raise Failure(
                "The option resources lists nothing that is to exist, so prune would delete the whole set. An unset "
                "variable is the usual cause. If you mean it, use state: absent."
            )
        held = self._graph.resources
        services = OneOf(*sorted({one.kind.service.name for one in held}))
        skipped = {
            respell("skip_services", services, typed) for typed in params["skip_services"] or () if typed.strip()
        }
        malformed += [
            f"{entry}: {service} is in skip_services."
            for entry in entries
            if (service := entry.resource.kind.service.name) in skipped
        ]
        return TheSet(
            name=name,
            graph=self._graph,
            modules=self._modules,
            entries=entries,
            malformed=malformed,
            named_kinds={kind_name(key) for _place, part in parts for key in part},
            is_torn_down=is_torn_down,
            prunes=params["prune"] or is_torn_down,
            allow_data_loss=parse_consent(params["allow_data_loss"] or (), self._graph),
            take_from=() if is_torn_down else take_from,
            skipped_services=skipped,
            approved=(approved or "").split(),
            waits=params["wait"],
            parallelism=params["parallelism"],
            checks_quota=params["check_quota"],
            serial=params["serial"],
            waits_for_health=params["wait_for_health"],
        )

    def identity(self, the_set: TheSet) -> Any:
        return "apply", the_set.name

    def unplanned_result(self, the_set: TheSet) -> Params:
        lists = ("changes", "leftovers", "unprunable", "outdated", "quotas")
        registering = (entry for entry in the_set.entries if entry.register)
        registered = the_set.by_register({one: one.module.unplanned_result(Task(one.options)) for one in registering})
        return {"changed": True, **{key: [] for key in lists}, "registered": registered, "plan_id": UNKNOWN}

    def run(self, store: LiveStore, the_set: TheSet, result: Params, mode: Mode) -> None:
        operation = store.operation
        for entry in the_set.entries:
            operation.connection.secrets.add(no_log_values(entry.options, entry.module.spec))
        if the_set.malformed:
            errors = [*the_set.malformed, *(entry.error for entry in the_set.entries if entry.error)]
            record_refusals(mode, the_set.name, errors)
            raise _refusal(result, errors)
        notes = store.notes_for_a_trial()
        plan = SetPlan(the_set, store, survey_of(the_set, operation, notes), notes)
        if plan.errors:
            result.update(report_refusal(plan, store, mode))
            raise _refusal(result, plan.errors)
        result["plan_id"] = plan_id(plan)
        if reason := _disapproval(plan, store, result, mode):
            plan.errors.append(sentence(reason))
            result.update(report_refusal(plan, store, mode))
            raise Failure(f"Nothing was written: {reason}")
        mode.publish({"plan_ids": [result["plan_id"]]})
        if mode.check:
            result.update(
                report(plan, plan.works, plan.roll.returns(), store, mode), registered=plan.final.results_by_name()
            )
            return
        run = SetRun(plan, operation, mode.record)
        try:
            run.run()
        except KeyboardInterrupt:
            raise Failure("Interrupted. What was done is under changes, and the next run finishes the rest.") from None
        finally:
            operation.written |= run.has_written
            result.update(
                report(plan, run.done.copy(), run.rolling.returns, store, mode), registered=run.results_by_name()
            )
        if run.failures:
            result["errors"] = run.failures
            entries = {job.entry for job in run.skipped if isinstance(job, Step)}
            skipped = f" {len(entries)} that depend on them were skipped." if entries else ""
            unpruned = " Pruning stopped there." if the_set.prunes and plan.leftovers else ""
            stopped = " The roll stopped there." if not run.skipped.isdisjoint(plan.roll.turns) else ""
            raise Failure(all_errors(f"{len(run.failures)} failed.{stopped}{skipped}{unpruned}", result["errors"]))


def _disapproval(plan: SetPlan, store: LiveStore, result: Params, mode: Mode) -> str | None:
    """None if `approved` is omitted or has this plan's id.

    A play may plan in one task and pass that `plan_id` to a second. Under `--check` the second sees the planned
    changes as done, so its plan is empty and has another id. It passes if both tasks have the same entries and `prune`.
    """
    the_set, cache = plan.the_set, store.operation.connection.cache
    asked = digest([(entry.resource.module, entry.options, entry.keep) for entry in the_set.entries], the_set.prunes)
    if mode.check:
        cache.write(f"plan-{digest(result['plan_id'])}", asked)
    if not the_set.approved or result["plan_id"] in the_set.approved:
        return None
    as_first_planned = (
        plan_id(plan, lambda value: store.was_made_in_this_run(value) or was_chosen(store, value)),
        plan_id(plan, store.was_made_in_this_run),  # a dry run foresees some addresses, such as a gateway's
    )
    for approved in the_set.approved:
        was_just_planned = mode.check and plan.is_idle and cache.read(f"plan-{digest(approved)}") == asked
        if was_just_planned or approved in as_first_planned:
            result["plan_id"] = approved
            return None
    expected = " or ".join(the_set.approved)
    return f"the plan is now {result['plan_id']}, and not the approved {expected}. Review a new dry run."


def _refusal(result: Params, errors: list[str]) -> Failure:
    result["errors"] = errors = list(dict.fromkeys(errors))
    return Failure(all_errors("Nothing was written, because:", errors))
