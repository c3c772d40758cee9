"""Reads a project in bulk for `apply`, and finds the objects that carry a set's mark."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, field

from ..._cloud.errors import NotInCatalog, NotOffered, Refused, doing
from ..._cloud.operation import Operation
from ..._engine.scheduler import run_in_order
from ..._schema.container_fields import Metadata, Tags
from ..._schema.graph import parent_of
from ..._schema.marks import LinkMark, mark_of, part_mark_of
from ..._schema.resource import Resource
from ..._services.kind import Keeper, Key, Kind, Obj, Phase, Visibility, plural
from ..._store.live import LiveStore
from ..._store.notes import Notes
from ..._store.planned import PlannedStore
from ..._store.snapshot import Snapshot
from ..._store.unknown import is_unknown
from .entries import TheSet
from .links import carrying_field, marks_on

_FEWEST_PAGES = 3  # a list is always worth this many requests: the last page of some is an empty one


@dataclass(eq=False)
class Member:
    resource: type[Resource]
    obj: Obj  # of a link, only what its mark tells: it may be gone
    carrier_ids: list[str] = field(default_factory=list)  # of the objects that carry a link's mark
    _keywords: KW_ONLY
    replaced_by: str | None = None  # the entry whose object has taken its place. It then goes even without `prune`.
    comes_from: str | None = None  # it is a link or a part in that set, and moves here if what owns it does

    @property
    def key(self) -> Key:
        return self.resource.kind.key(self.obj["id"])

    def __str__(self) -> str:
        if self.replaced_by:
            return f"the predecessor of {self.replaced_by}"
        return f"{self.resource.module} of set {self.comes_from}" if self.comes_from else "leftover"


def survey_of(the_set: TheSet, operation: Operation, notes: Notes) -> Survey:
    """Members that are still being built or deleted are awaited first: a new server yet gets its ports and volumes."""
    survey = Survey(the_set, operation, notes)
    if not (passing := survey.members_in_transition()):
        return survey
    for member in passing:
        LiveStore(operation.sibling()).settle(member.resource.kind, member.obj)
    return Survey(the_set, operation, notes)


class Survey:
    """It reads through the notes of a dry run, so it finds what earlier tasks have only planned."""

    def __init__(self, the_set: TheSet, operation: Operation, notes: Notes) -> None:
        self.snapshot = Snapshot()
        self.gaps: list[str] = []
        self._set, self._operation, self._notes = the_set, operation, notes
        self._listed: dict[Kind, list[Obj]] = defaultdict(list)
        self._stated = Counter(entry.resource.kind for entry in the_set.entries)
        resources = the_set.graph.by_kind.values()
        self._searched = [
            one
            for one in resources
            if (the_set.prunes or the_set.take_from or one.module in the_set.named_kinds)
            and not self._is_skipped(one.kind)
        ]
        modules = {*the_set.named_kinds, *(item.partition("/")[0] for item in the_set.allow_data_loss)}
        named = [one for one in resources if one.module in modules]
        self._vital = {one.kind for one in named} | {one.marked_on.carrier for one in named if one.marked_on}
        self._read()
        self.members = {member.key: member for member in self._members()}
        self.gaps = sorted(set(self.gaps))

    def members_in_transition(self) -> list[Member]:
        the_set = self._set
        names = {entry.name for entry in the_set.entries}

        def is_passing(kind: Kind, obj: Obj) -> bool:
            matters = the_set.prunes or obj.get("name") in names
            is_awaited = the_set.waits and kind.phase(obj) is Phase.BUSY and not kind.is_busy_but_whole(obj)
            return matters and (is_awaited or kind.phase(obj) is Phase.DELETING)

        return [one for one in self.members.values() if not one.carrier_ids and is_passing(one.resource.kind, one.obj)]

    def links_and_parts_to_take(self) -> Iterator[Member]:
        """All that the sets in `take_from` have. A rule has a mark of its own, and moves only if it is listed."""
        others = self._set.take_from
        for resource in self._searched if others else ():
            for link_id, marks in self._link_marks(resource).items() if not resource.mark_field else ():
                if theirs := [mark for mark in marks if mark.set_name in others]:
                    carriers = [mark.carrier_id for mark in theirs]
                    yield Member(resource, resource.kind.from_id(link_id), carriers, comes_from=theirs[0].set_name)
            for obj in self._listed[resource.kind] if resource.mark_field else ():
                if (mark := part_mark_of(obj)) and mark.set_name in others:
                    yield Member(resource, obj, comes_from=mark.set_name)

    def _is_skipped(self, kind: Kind) -> bool:
        return kind.service.name in self._set.skipped_services

    def _store(self) -> PlannedStore:
        return PlannedStore(self._operation.sibling(), self._notes, self.snapshot)

    def _read(self) -> None:
        wanted = self._stated.copy()
        wanted.update(kind for kind, _name in {named[:2] for entry in self._set.entries for named in entry.names})
        markable = {resource.kind: resource for resource in self._searched if resource.mark_field}
        nested = [resource for resource in markable.values() if not resource.kind.is_listed_by_project]
        carriers = {one.marked_on.carrier for one in self._searched if one.marked_on}
        whole = {parent_of(resource).to for resource in nested} | {one for one in carriers if not self._is_skipped(one)}
        worthwhile = {kind for kind, count in wanted.items() if count > 1 and kind.is_listed_by_project}
        kinds = (markable.keys() - {resource.kind for resource in nested}) | whole | worthwhile

        def read_kind(kind: Kind) -> None:
            resource = markable.get(kind)
            is_whole = kind in whole or (resource is not None and not self._can_filter(resource))
            pages = float("inf") if is_whole else max(wanted[kind], _FEWEST_PAGES) * (2 if kind.hidden_ones else 1)

            def listed() -> list[Obj]:
                objects = self.snapshot.load(self._operation, kind, None, pages) if is_whole or wanted[kind] else None
                # If the full list was not needed, or had too many pages, ask only for the objects with the set's tag.
                return objects if objects is not None else self._only_marked(kind) if resource else []

            self._take(kind, {}, listed)

        def read_children(pair: tuple[type[Resource], str]) -> None:
            kind, parent = pair[0].kind, {parent_of(pair[0]).wire: pair[1]}
            is_planned = is_unknown(pair[1])
            self._take(
                kind, parent, lambda: [] if is_planned else self.snapshot.load(self._operation, kind, parent) or []
            )

        self._listed.update({kind: [] for kind in (*kinds, *markable)})
        run_in_order(dict.fromkeys(kinds, ()), read_kind, self._set.parallelism)
        within = [
            (one, parent["id"])
            for one in nested
            for parent in self._listed[parent_of(one).to]
            if not self._shows_no(one.kind, parent)
        ]
        run_in_order(dict.fromkeys(within, ()), read_children, self._set.parallelism)

    def _shows_no(self, kind: Kind, parent: Obj) -> bool:
        """A floating IP's reply lists its port forwardings, which saves asking each. It lacks those only planned."""
        return not self._notes and parent.get(plural(kind.envelope)) == []

    def _can_filter(self, resource: type[Resource]) -> bool:
        """A run that was cut off leaves the mark in the description, if tags need a request of their own."""
        mark_field = resource.mark_field
        is_tagged = resource.kind.tag_filter is not None and isinstance(mark_field, Tags)
        return (
            is_tagged
            and not self._set.take_from
            and not (self._set.prunes and mark_field and mark_field.after_creation)
        )

    def _only_marked(self, kind: Kind) -> list[Obj]:
        store, marked = LiveStore(self._operation.sibling()), {str(kind.tag_filter): mark_of(self._set.name)}
        lists = [marked, *([{**marked, **kind.hidden_ones}] if kind.hidden_ones else [])]
        return [obj for parameters in lists for obj in store.list_all(kind, {}, Visibility.OWN, parameters)]

    def _take(self, kind: Kind, parent: Obj, read: Callable[[], list[Obj]]) -> None:
        """A service that is missing or refuses this user may hold members all the same. Other failures end the task."""
        try:
            with doing(f"list {kind.plural}"):
                self._listed[kind].extend(self._store().embedded(kind, read(), parent))
        except (NotInCatalog, Refused) as error:
            if kind in self._vital or (isinstance(error, Refused) and error.status != 403):
                raise
            cause = "forbids listing" if isinstance(error, Refused) else "is not in the catalog"
            self.gaps.append(f'{kind.service.name} {cause}, so the members of set "{self._set.name}" there are unknown')
        except NotOffered:
            if self._stated[kind]:
                raise

    def _members(self) -> list[Member]:
        members = []
        for resource in self._searched:
            links = self._link_marks(resource)
            for link_id, marks in links.items():
                if ours := [mark.carrier_id for mark in marks if mark.set_name == self._set.name]:
                    members.append(Member(resource, resource.kind.from_id(link_id), ours))
            for obj in self._listed[resource.kind] if resource.mark_field else ():
                if (
                    self._set.prunes
                    and isinstance(resource.mark_field, Metadata)
                    and resource.mark_field.wire not in obj
                ):
                    self.gaps.append(f"{resource.kind.service.name} hides the mark of {resource.kind.describe(obj)}")
                is_own = resource.kind.owner(obj) in (None, self._operation.project_id)
                is_marked = resource.sets_of(obj) == [self._set.name] or self._is_an_orphan(resource.kind, obj)
                if is_own and is_marked and obj["id"] not in links and resource.kind.keeper(obj) is not Keeper.SERVICE:
                    members.append(Member(resource, obj))
        return sorted(members, key=lambda member: (member.resource.module, member.obj["id"]))

    def _link_marks(self, resource: type[Resource]) -> dict[str, list[LinkMark]]:
        marks = defaultdict(list)
        if marked_on := resource.marked_on:
            carrying = carrying_field(self._set.graph, marked_on)
            for mark in (mark for obj in self._listed[marked_on.carrier] for mark in marks_on(carrying, obj)):
                marks[mark.link_id].append(mark)
        return marks

    def _is_an_orphan(self, kind: Kind, obj: Obj) -> bool:
        """A part goes with its owner. It is a member by itself once that has gone, unless something else has it now."""
        mark = part_mark_of(obj)
        owner = mark and mark.set_name == self._set.name and self._set.graph.by_module.get(mark.owner_module)
        if not (mark and owner) or self._is_skipped(owner.kind) or any(claim.holder for claim in kind.holds(obj)):
            return False
        return self._store().get(owner.kind, {"id": mark.owner_id}) is None
