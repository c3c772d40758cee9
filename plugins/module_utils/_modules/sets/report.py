"""The result of `apply`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict

from ..._engine.describing import as_json, outdated_as_json
from ..._engine.outcome import ChangeRecord, identified
from ..._schema.fallout import Subject
from ..._schema.options import Params
from ..._schema.plan import Action
from ..._schema.spellings import first_few
from ..._store.live import LiveStore
from ..module import Mode
from ..state import diff_of, warn_of_outdated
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
    records = _one_for_each_object(works) | {return_key(change): change for change in returns}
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
    diff = [diff_of(change) for change in changes if not change["failed"]]
    return {
        "changed": bool(changes),
        "changes": changes,
        "outdated": outdated_items,
        "leftovers": list(map(asdict, leftovers)),
        "unprunable": [asdict(work.change.subject) for work in unprunable],
        "incomplete_because": list(dict.fromkeys([*operation.gaps, *unplanned])),
        **({"diff": diff} if mode.diff and changes else {}),
    }


def _one_for_each_object(works: Iterable[Work]) -> dict[str, ChangeRecord]:
    records: dict[str, ChangeRecord] = {}
    for work in (work for work in works if work.change.is_a_change):
        key = journal_key(work.job)
        records[key] = records[key].followed_by(work.change) if key in records else work.change
    return records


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
