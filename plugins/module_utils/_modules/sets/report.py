"""The result of `apply`."""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict

from ..._engine.describing import as_json, outdated_as_json
from ..._engine.neighbours import referred_to
from ..._engine.outcome import ChangeRecord, identified
from ..._schema.fallout import Fate, Subject
from ..._schema.options import Params
from ..._schema.plan import Action
from ..._schema.spellings import first_few
from ..._services.kind import Key
from ..._store.live import LiveStore
from ..chosen_addresses import note_chosen_addresses
from ..module import Mode
from ..quotas.reporting import publish
from ..state import diff_of, warn_of_outdated
from .passes import WorkT
from .planning import SetPlan
from .steps import Step
from .survey import Member
from .work import Job, Work

_LISTED = 20  # errors in one message


def journal_key(job: Job) -> str:
    return f"{job.resource.module} {job.entry.position if isinstance(job, Step) else repr(job.key.id)}"


def all_errors(headline: str, errors: list[str]) -> str:
    more = [f"And {len(errors) - _LISTED} more, under errors in the result."] if len(errors) > _LISTED else []
    return "\n".join([headline, *errors[:_LISTED], *more])


def return_key(change: ChangeRecord) -> str:
    return f"return {change.subject.id}"


def report(
    plan: SetPlan, done: Mapping[Job, Work], returns: Iterable[ChangeRecord], store: LiveStore, mode: Mode
) -> Params:
    """`done` is the plan's own work in a dry run. `returns` are the members that an earlier roll has left paused."""
    works, operation = [done[job] for job in plan.works if job in done], store.operation
    records = _one_for_each_object(plan, {work: work.change for work in works}) | {
        return_key(change): change for change in returns
    }
    outdated = {journal_key(work.job): work.change for work in works if work.change.outdated}
    for key, record in (outdated | records).items():
        mode.record(key, record)
    outdated_items = [item for change in outdated.values() for item in outdated_as_json(change)]
    warn_of_outdated(store, outdated_items)
    operation.warnings += [*plan.warnings, *plan.roll.warnings]
    changes = list(map(as_json, records.values()))
    leftovers, unprunable = _staying_leftovers(plan, done), _unprunable(plan, works)

    operation.gaps += [*plan.survey.gaps, *plan.roll.gaps]
    operation.warnings += [f"{gap}." for gap in plan.roll.gaps]
    operation.warnings += [f"{gap}. If it has none, add it to skip_services." for gap in plan.survey.gaps]
    for work in works:
        note_chosen_addresses(store, work.resource.task, work.outcome)
        store.adopt_notes(work.resource.store.new_notes if work.resource.store.is_only_planning == mode.check else [])
        operation.warnings += [f"{work.job}: {warning}" for warning in work.resource.store.operation.warnings]
        operation.gaps += work.resource.store.operation.gaps
    if leftovers and not plan.the_set.prunes:
        advice = "Set prune: true to delete them."
        operation.warnings.append(f"No longer listed, but still in the set: {_in_words(leftovers)}. {advice}")
    if news := [one.change.subject for one in unprunable if _is_news(plan, one, records)]:
        operation.warnings.append(
            f"These have no place for the set's mark, so it never deletes them: {_in_words(news)}."
        )

    unplanned = [f"{work.job} could not be fully planned" for work in works if not work.change.is_fully_planned]
    is_unfinished = len(works) < len(plan.works) or any(work.outcome.error for work in works)
    diff = [diff_of(change) for change in changes if not change["failed"]]
    return {
        "changed": bool(changes),
        "changes": changes,
        "outdated": outdated_items,
        **publish(plan.forecast, operation, mode, is_only_planned=is_unfinished),
        "leftovers": list(map(asdict, leftovers)),
        "unprunable": [asdict(work.change.subject) for work in unprunable],
        "incomplete_because": list(dict.fromkeys([*operation.gaps, *unplanned])),
        **({"diff": diff} if mode.diff and changes else {}),
    }


def report_refusal(plan: SetPlan, store: LiveStore, mode: Mode) -> Params:
    """All that could be planned. An entry that needs a refused one is shown as the sketch had it."""
    changes = {work: work.outcome.intended or work.change for work in plan.works.values()}
    for job in (job for job in plan.sketch.works if job in plan.final.skipped and job not in plan.sketch.errors):
        changes[plan.sketch.works[job]] = dataclasses.replace(plan.sketch.works[job].change, is_certain=False)
    records = _one_for_each_object(plan, changes)
    for job, errors in plan.refused.items():
        subject = plan.works[job].change.subject if job in plan.works else Subject(job.resource.module, None, None)
        record = records.get(journal_key(job), ChangeRecord(Action.NONE, subject))
        prefix = f"{job}: " if job in plan.works else ""
        reasons = dict.fromkeys([*record.refusals, *(error.removeprefix(prefix) for error in errors)])
        records[journal_key(job)] = dataclasses.replace(record, refusals=tuple(reasons))
    for key, record in records.items():
        records[key] = dataclasses.replace(record, has_failed=False, is_only_planned=True)
        mode.record(key, records[key])
    about_one = {error for errors in plan.refused.values() for error in errors}
    record_refusals(mode, plan.the_set.name, [error for error in plan.errors if error not in about_one])
    listed = {"changes": [as_json(record) for record in records.values() if record.is_a_change]} if mode.check else {}
    return {**listed, **publish(plan.forecast, store.operation, mode, is_only_planned=True)}


def record_refusals(mode: Mode, set_name: str, reasons: list[str]) -> None:
    """Those that are about the whole set."""
    if reasons:
        whole = Subject("set", set_name, None)
        mode.record(
            "set", ChangeRecord(Action.NONE, whole, refusals=tuple(dict.fromkeys(reasons)), is_only_planned=True)
        )


def _one_for_each_object(plan: SetPlan, changes: Mapping[WorkT, ChangeRecord]) -> dict[str, ChangeRecord]:
    records: dict[str, ChangeRecord] = {}
    for work, change in changes.items():
        if change.is_a_change:
            key = journal_key(work.job)
            records[key] = records[key].followed_by(change) if key in records else change
    return _with_neighbours(plan, changes, records) if records else records


def _with_neighbours(plan: SetPlan, works: Iterable[Work], records: dict[str, ChangeRecord]) -> dict[str, ChangeRecord]:
    subjects = {journal_key(work.job): records.get(journal_key(work.job), work.change).subject for work in works}
    keys = {work.entry: journal_key(work.job) for work in works if work.entry}
    owners: dict[Key, str] = {
        work.resource.kind.key(obj["id"]): journal_key(work.job)
        for work in works
        for obj in (work.outcome.found, work.outcome.object)
        if obj and not work.resource.only_updates
    }
    uses: dict[str, dict[Subject, None]] = defaultdict(dict)
    used_by: dict[str, dict[Subject, None]] = defaultdict(dict)
    for work in works:
        own, referred = journal_key(work.job), referred_to(work.resource, work.outcome, plan.the_set.graph)
        released = (one.key for fallout in work.fallouts for one in fallout.having(Fate.RELEASED))
        inside = [owners[key] for key in (*referred, *released) if key in owners]
        inside += [keys[source] for source in work.entry.sources.values() if source in keys] if work.entry else []
        uses[own].update((subject, None) for key, subject in referred.items() if subject and key not in owners)
        for other in (other for other in inside if other != own):
            uses[own][subjects[other]] = used_by[other][subjects[own]] = None
    return {
        key: dataclasses.replace(one, uses=tuple(uses[key]), used_by=tuple(used_by[key]))
        for key, one in records.items()
    }


def _staying_leftovers(plan: SetPlan, done: Mapping[Job, Work]) -> list[Subject]:
    bound = {work.resource.kind.key(work.outcome.object["id"]) for work in done.values() if work.outcome.object}
    gone = {
        one.key for work in done.values() if not work.outcome.error for each in work.deletions for one in each.going
    }
    members = (
        one
        for one in plan.leftovers
        if one.key not in bound and one.key not in gone and (one not in done or done[one].outcome.error)
    )
    return [subject for member in members if (subject := _subject(plan, member))]


def _subject(plan: SetPlan, member: Member) -> Subject | None:
    """None for the mark of a link that has gone."""
    obj = plan.read(member.resource.kind, member.obj) if member.carrier_ids else member.obj
    return identified(member.resource(plan.store_at_the_start()), obj) if obj else None


def _unprunable(plan: SetPlan, works: list[Work]) -> list[Work]:
    """The entries whose objects no run of the set will delete. Those of a teardown are known from its sketch."""
    is_torn_down = plan.the_set.is_torn_down
    not_staying = {*plan.terms().going, *plan.sketch.bindings.made} if is_torn_down else set()

    def is_stranded(work: Work) -> bool:
        step, resource, obj = work.job, work.resource, work.outcome.found if is_torn_down else work.outcome.object
        if not isinstance(step, Step) or step.is_bare or step.entry.keep or step.entry.is_absent or obj is None:
            return False
        if resource.only_updates or (resource.mark_field and not resource.marked_on):
            return False
        return (
            resource.kind.key(obj["id"]) not in not_staying
            if is_torn_down
            else not (work.is_marked or work.outcome.error)
        )

    return list(filter(is_stranded, plan.sketch.works.values() if is_torn_down else works))


def _is_news(plan: SetPlan, work: Work, records: Mapping[str, ChangeRecord]) -> bool:
    record = records.get(journal_key(work.job))
    return plan.the_set.is_torn_down or (record is not None and record.action is Action.CREATE)


def _in_words(subjects: list[Subject]) -> str:
    return first_few([f'{one.kind} "{one.name or one.id}"' for one in subjects])
