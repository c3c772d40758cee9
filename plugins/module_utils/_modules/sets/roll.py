"""Plans a set's roll: the servers that it disrupts take turns, each with its pool members paused."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from ..._cloud.errors import Refused
from ..._engine.outcome import ChangeRecord, OptionChange
from ..._schema.plan import Action
from ..._services import nova, octavia
from ..._services.kind import Obj
from ..._store.planned import PlannedStore
from . import traffic
from .dry_pass import DryWork
from .entries import Entry, TheSet
from .order import Edges, ancestors
from .turn_order import with_turns
from .work import Job

_CONSENT_TO_DISRUPTION = ("allow_rebuild", "allow_replace", "allow_restart", "action")


@dataclass(eq=False)
class Turn:
    """In the order of a run, it stands for the turn's end."""

    job: Job | None  # None: no entry lists the server that an earlier run has paused these members for
    server_name: str = ""
    resumed: list[Obj] = field(default_factory=list)  # the members that an earlier run has left paused


Node: TypeAlias = "Job | Turn"


class Roll:
    def __init__(self, the_set: TheSet, works: Mapping[Job, DryWork], start: PlannedStore, end: PlannedStore) -> None:
        """The stores show the cloud before and after the plan."""
        self.turns: dict[Job, Turn] = {}
        self.unclaimed = Turn(None)
        self.gaps: list[str] = []
        self.warnings: list[str] = []
        self.sees_members = octavia.OCTAVIA.name not in the_set.skipped_services
        self._set, self._works, self._start = the_set, works, start
        servers = [work for work in works.values() if work.entry and _is_about_a_server(work.entry)]
        disruptive = [
            one for one in servers if one.is_disruptive or (one.outcome.found and not one.change.is_fully_planned)
        ]
        self._members = self._read_members(is_needed=bool(disruptive))
        claims = {
            traffic.server_key(obj["name"]): work
            for work in (*servers, *disruptive)
            for obj in (work.outcome.found, work.outcome.object)
            if obj and not work.resource.is_absent
        }
        for member in self._members:
            pause = traffic.pause_of(member, the_set.name, *the_set.take_from)
            if not (pause and traffic.pause_of(end.get(traffic.KIND, member) or {}, pause.set_name)):
                continue
            if pause.server in claims:
                self._turn_of(claims[pause.server]).resumed.append(member)
            elif broken := _broken_server(end, pause):
                self.warnings.append(f"The {traffic.KIND.describe(member)} stays paused: its {broken} is not ACTIVE.")
            elif pause.set_name == the_set.name:
                self.unclaimed.resumed.append(member)
        listed = {entry: place for place, entry in enumerate(the_set.entries)}
        # A server that is down goes first, or a healthy one would be down beside it.
        for work in sorted(disruptive, key=lambda work: (not _is_down(work), listed[work.entry] if work.entry else 0)):
            self._turn_of(work)

    @property
    def all_turns(self) -> list[Turn]:
        return [*self.turns.values(), *([self.unclaimed] if self.unclaimed.resumed else [])]

    def returns(self) -> list[ChangeRecord]:
        """The changes that finish what an earlier run has begun."""
        return [self.return_of(member) for turn in self.all_turns for member in turn.resumed]

    def return_of(self, member: Obj) -> ChangeRecord:
        pause = traffic.pause_of(member, self._set.name, *self._set.take_from)
        is_enabled = pause and pause.stage is not traffic.Stage.RETURNING
        enabling = (
            [OptionChange("is_admin_state_up", False, True)] if is_enabled and not member["admin_state_up"] else []
        )
        options = (*enabling, OptionChange("roll", "unfinished", "finished"))
        return ChangeRecord(Action.UPDATE, traffic.subject_of(member), options)

    def in_order(self, phases: Sequence[Edges[Job]]) -> list[Edges[Node]]:
        """The run's phases, with the end of each turn. The first has all entries."""
        ordered: list[Edges[Node]] = [{job: dict(earlier.items()) for job, earlier in one.items()} for one in phases]
        if self.turns:
            # A balancer gets its changes, and new servers come up, before any server goes down.
            first: list[Node] = [
                job
                for job, work in self._works.items()
                if job in ordered[0] and job not in self.turns and work.change.is_a_change
                if work.resource.kind.service is octavia.OCTAVIA or (work.entry and _is_about_a_server(work.entry))
            ]
            ends: dict[Node, Node] = dict(self.turns.items())
            ordered[0] = with_turns(ordered[0], ends, self._set.serial, first)
        if self.unclaimed.resumed:
            ordered.append({self.unclaimed: {}})
        return ordered

    def show_pauses(self, entries: Edges[Node]) -> None:
        """Add to each disruptive change the members that will be there to pause."""
        for job in self.turns if self.sees_members else ():
            work, members = self._works[job], {member["id"]: member for member in self._members}
            if not (work.is_disruptive and work.outcome.found):
                continue
            earlier = ancestors(entries, [job])
            for other in (one for one in self._works.values() if one.job in earlier):
                effects = other.trace.effects.items()
                members.update({key.id: one.after or {} for key, one in effects if one.kind is traffic.KIND})
            enabled = [member for member in members.values() if member and member["admin_state_up"]]
            leading = traffic.leading_to(self._start, work.outcome.found, enabled)
            work.amend(paused=tuple(sorted(map(traffic.subject_of, leading), key=lambda one: str(one.name))))

    def _turn_of(self, work: DryWork) -> Turn:
        name = (work.outcome.object or work.outcome.found or {}).get("name") or ""
        return self.turns.setdefault(work.job, Turn(work.job, name))

    def _read_members(self, *, is_needed: bool) -> list[Obj]:
        """Only where a roll may have been cut off, or the survey has them anyway."""
        the_set = self._set
        entries = (entry for entry in the_set.entries if _is_about_a_server(entry))
        may_roll = any(entry.options.get(option) for entry in entries for option in _CONSENT_TO_DISRUPTION)
        if not self.sees_members or not (is_needed or may_roll or the_set.prunes or "lb_member" in the_set.named_kinds):
            return []
        try:
            return traffic.all_members(self._start)
        except Refused as error:
            if error.status != 403:
                raise
            self.sees_members = False
            self.gaps += ["Octavia forbids listing, so no server is taken out of its pools"] if is_needed else []
            return []


def _broken_server(store: PlannedStore, pause: traffic.Pause) -> str | None:
    servers = (one for one in store.list_all(nova.SERVER, {}) if traffic.server_key(one["name"]) == pause.server)
    return next((nova.SERVER.describe(one) for one in servers if one["status"] != "ACTIVE"), None)


def _is_down(work: DryWork) -> bool:
    return (work.outcome.found or {}).get("status") == "ERROR"


def _is_about_a_server(entry: Entry) -> bool:
    return entry.resource.kind in (nova.SERVER, nova.EXISTING_SERVER)
