"""Adds up what a plan takes of each quota, and says whether that fits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..._cloud.errors import Failure
from ..._cloud.waiting import Deadline
from ..._engine.outcome import Outcome
from ..._schema.options import Params
from ..._schema.resource import Resource
from ..._services import designate
from ..._services.kind import Key, Kind, Obj
from ..._store.live import LiveStore, Reader
from ..._store.trace import Effect
from ..._store.unknown import is_unknown
from . import amounts, meters
from .ledger import Ledger
from .peaks import Course, Move, Quota, courses, waits

_READING_SECONDS = 15.0  # a quota that cannot be read must not use up the task's time


@dataclass(frozen=True)
class Planned:
    """One object's work in a dry run."""

    job: Hashable
    resource: Resource
    outcome: Outcome
    steps: Sequence[Effect]


class Forecast:
    def __init__(
        self, store: LiveStore, works: Sequence[Planned], *, is_checked: bool, reader: Reader | None = None
    ) -> None:
        """It reads only for the services whose use would grow. `reader` may have lists that need no request."""
        self.moves: list[Move] = []
        self.rows: list[Params] = []  # each quota that changes, as results and plans show it
        self.unread: list[str] = []
        self.refusals: list[str] = []
        self.turn = 0  # among the tasks of a dry run
        self._places: list[Move] = []  # in server groups, whose limit is one on a single object
        self._tight: set[Quota] = set()  # they fit only if what frees some comes in time
        self._store, self._reader, self._is_checked = store, reader, is_checked
        self._largest: dict[Quota, tuple[int, str]] = {}  # for the limits on one object: its size and its name
        self._scopes: dict[str, str] = {}  # their names
        self._now: dict[Key, Obj | None] = {}
        self._new_ids = {one.after["id"] for work in works for one in work.steps if one.after and not one.before}
        self._object_ids = {work.job: (work.outcome.found or work.outcome.object or {}).get("id", "") for work in works}
        for work in works:
            for effect in work.steps:
                self._follow(work, effect)

    def judge(self, *, will_be_applied: bool = True) -> None:
        """Unless it is refused, later tasks count on it."""
        services = dict.fromkeys(quota.service for quota in (*(move.quota for move in self.moves), *self._largest))
        if not services:
            return
        with self._store.turn("quota", "another host's plan"):
            ledger = Ledger(self._store)
            self.turn = ledger.turn
            places = {service: self._store.place_of(meters.METERS[service][0]) for service in services}
            for service, place in places.items() if self._is_checked else ():
                self._judge(service, ledger.page(place))
            for move in self.moves if will_be_applied and not self.refusals else ():
                ledger.claim(self._object_ids[move.job], places[move.quota.service], _name(move.quota), move.amount)
            ledger.keep()

    def waits(self) -> Iterator[tuple[Any, Any]]:
        """Pairs of a job and an earlier one that it must follow for the quotas' sake."""
        return waits([*self.moves, *self._places], self._tight)

    def shifts(self) -> list[Params]:
        """By how much it changes each quota that has no row, since nothing was read for it."""
        shown = {(row["service"], row["name"]) for row in self.rows}
        unshown = (move for move in self.moves if not (move.quota.scope or move.quota[:2] in shown))
        return [{**self._where(quota), "by": course.net} for quota, course in courses(unshown).items() if course.net]

    def _follow(self, work: Planned, effect: Effect) -> None:
        kind, after, read = effect.kind, effect.after, work.resource.lookup.by_id
        obj = after or effect.before
        if not (obj and amounts.counts(kind)) or self._store.is_foreign(kind, obj):
            return
        zone = kind is designate.RECORDSET and read(designate.ZONE, obj["zone_id"])
        if zone and self._store.is_foreign(designate.ZONE, zone):
            reason = f"{kind.service.name}: the limits of a shared zone are those of its owner"
            self.unread += [reason] if after and reason not in self.unread else []
            return
        before = self._now.get(kind.key(obj["id"]), effect.before)
        self._now[kind.key(obj["id"])] = after
        old, new = (amounts.amounts_of(kind, one, read) for one in (before, after))
        along = amounts.along(kind, before, after, partial(self._older_children, work.resource, obj))
        changes = {quota: new.get(quota, 0) - old.get(quota, 0) for quota in {**old, **new}}
        for quota, amount in (one for one in (*changes.items(), *along.items()) if one[1]):
            self.moves.append(Move(work.job, quota, amount, amounts.is_checked(kind, obj, quota)))
        self._places += [Move(work.job, *one) for one in amounts.places_in_a_group(kind, before, after).items()]
        if kind is designate.RECORDSET:
            self._scopes[obj["zone_id"]] = obj.get("zone_name") or obj["zone_id"]
        elif kind is designate.ZONE:
            self._scopes[obj["id"]] = obj["name"]
        old, new = (amounts.sizes_of(kind, one, read, self._is_gone) for one in (before, after))
        for quota, size in new.items():
            if size > max(old.get(quota, 0), self._largest.get(quota, (0, ""))[0]):
                self._largest[quota] = size, f'{kind.label} "{obj.get("name") or ""}"'

    def _older_children(self, resource: Resource, parent: Obj, kind: Kind, key: str) -> list[Obj]:
        """Those that this plan makes are counted as their parent will be by then."""
        return [one for one in resource.lookup.listed(kind, key, parent["id"]) if one["id"] not in self._new_ids]

    def _is_gone(self, kind: Kind, object_id: str) -> bool:
        return self._now.get(kind.key(object_id), True) is None

    def _judge(self, service: str, page: Obj) -> None:
        grows = any(move.amount > 0 and move.quota.service == service for move in self.moves)
        if not (grows or "limits" in page or any(quota.service == service for quota in self._largest)):
            return
        operation = self._store.operation
        deadline = Deadline(min(_READING_SECONDS, operation.deadline.remaining))
        cloud = LiveStore(operation.sibling(deadline), self._reader)
        try:
            if "limits" not in page and "unread" not in page:
                page.update(meters.read(cloud, service))
            if "unread" not in page:
                self._compare(service, page, cloud)
        except Failure as error:
            page["unread"] = f"{service}: {str(error).rstrip('.')}"
        self.unread += filter(None, [page.get("unread")])

    def _compare(self, service: str, page: Obj, cloud: LiveStore) -> None:
        kind = meters.METERS[service][0]
        limits = {**page["limits"], **meters.limits_in(self._store.as_planned(kind, self._store.project_id) or {})}
        self._add_the_default_group(service, page)
        for quota, course in courses(move for move in self.moves if move.quota.service == service).items():
            limit = limits.get(quota.name, -1)
            if _name(quota) not in page["used"] and limit >= 0 and course.gross:
                page["used"][_name(quota)] = meters.count(cloud, quota)
            if _name(quota) in page["used"]:
                self._add_row(quota, course, page["used"][_name(quota)] + page["added"].get(_name(quota), 0), limit)
        for quota, (size, what) in self._largest.items():
            if quota.service == service and 0 <= limits.get(quota.name, -1) < size:
                self._refuse(quota, f"the limit is {limits[quota.name]}, and {what} needs {size}")
            elif quota == amounts.GROUP_MEMBERS and quota.service == service:
                freed = Counter(move.quota for move in self._places if move.amount < 0)
                self._tight.update(group for group in freed if 0 <= limits.get(quota.name, -1) < size + freed[group])

    def _add_the_default_group(self, service: str, page: Obj) -> None:
        group = amounts.GROUPS
        used = page["used"].get(group.name, 0 if is_unknown(self._store.project_id) else None)
        if service == group.service and used == 0 and not page["added"].get(group.name):
            bringing = (
                move for move in self.moves if move.amount > 0 and move.quota in amounts.BRING_THE_DEFAULT_GROUP
            )
            if first := next(bringing, None):
                rules = Move(first.job, amounts.RULES, amounts.RULES_OF_THE_DEFAULT_GROUP)
                self.moves[:0] = [Move(first.job, group, 1, is_checked=False), rules]

    def _add_row(self, quota: Quota, course: Course, before: int, limit: int) -> None:
        peak = before if course.peak is None else before + course.peak
        figures = {"before": before, "after": before + course.net, "peak": peak, "limit": limit if limit >= 0 else None}
        self.rows.append({**self._where(quota), **figures})
        if course.peak is not None and 0 <= limit < peak:
            more = f"{course.peak} more" if course.peak > 0 else f"{peak} after what it frees"
            late = f", before it frees {course.peak - course.net}" if 0 < course.peak > course.net else ""
            self._refuse(quota, f"the limit is {limit}, {before} are in use, and the plan needs {more}{late}")
        elif 0 <= limit < before + course.gross:
            self._tight.add(quota)

    def _where(self, quota: Quota) -> Params:
        region = self._store.operation.endpoint(meters.METERS[quota.service][0].service).region
        where = {"project_id": self._store.project_id, "region": region, "within": self._scopes.get(quota.scope)}
        return {"service": quota.service, "name": quota.name, **where}

    def _refuse(self, quota: Quota, figures: str) -> None:
        within = f" in {self._scopes[quota.scope]}" if quota.scope else ""
        self.refusals.append(
            f"{quota.service}'s quota {quota.name}{within} is too small: {figures}. "
            "If the cloud misreports that, set check_quota: false."
        )


def _name(quota: Quota) -> str:
    return f"{quota.name} {quota.scope}".rstrip()
