"""The one gate between a set's run and the cloud. It lets through only the writes that the plan holds."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from ..._cloud.errors import Failure, Unclear
from ..._cloud.operation import Operation
from ..._services.kind import Key, Kind, Obj
from ..._store.live import LiveStore, Reader
from ..._store.trace import Verb
from ..._store.unknown import is_unknown, with_real_ids


class OutsideThePlan(Failure):
    def __init__(self, what: str) -> None:
        super().__init__(f"The cloud has changed since the plan, which does not {what}. Run the task again.")


@dataclass(frozen=True)
class Permit:
    """What the plan holds for one job."""

    writes: Sequence[tuple[Verb, Key]] = ()
    options: Collection[str] = ()
    is_new: bool = False  # this run makes the job's object, so the plan could only guess what the server puts in it
    is_open: bool = False  # the job could not be planned, and may do whatever its entry asks for


class Gate:
    """It makes no request. `real_ids` holds the id that each planned object has got. A run's gates share it."""

    def __init__(self, permit: Permit, real_ids: dict[str, str]) -> None:
        self._permit, self._real_ids = permit, real_ids
        self._own: set[Key] = set()
        self._creations: dict[Key, deque[str]] = defaultdict(deque)  # by kind, as a key without an id
        self._exact: set[tuple[Verb, Key]] = set()
        made = {key for verb, key in permit.writes if verb is Verb.CREATE}
        for verb, key in permit.writes:
            real = with_real_ids(key.id, real_ids)
            if verb is Verb.CREATE:
                self._creations[_any(key)].append(key.id)
            elif not is_unknown(real):
                self._exact.add((verb, key._replace(id=real)))
            elif key not in made:  # a service makes it along with something else, as Nova does a port
                self._exact.add((verb, _any(key)))

    def found(self, key: Key) -> None:
        """The job's own object."""
        if self._permit.is_new or self._permit.is_open:
            self._own.add(key)

    def made(self, key: Key) -> None:
        self._own.add(key)
        if planned := self._creations[_any(key)]:
            self._real_ids[planned.popleft()] = key.id

    def gives_up(self, keys: Collection[Key]) -> None:
        """The job yields to a twin, and deletes what it has just made."""
        self._exact.update((Verb.DELETE, key) for key in keys)

    def took(self, key: Key) -> None:
        """Another run's object, in place of the one that the job was to make. A key without an id means any."""
        self._own.add(key)

    def holds(self, verb: Verb, key: Key) -> bool:
        """Whether the plan has this very write."""
        return bool(self._creations[_any(key)]) if verb is Verb.CREATE else (verb, key) in self._exact

    def admits(self, verb: Verb, key: Key, refers_to: Collection[str] = ()) -> bool:
        """`refers_to` are the ids in the object. What belongs to a new object, such as a group's rules, is new too."""
        if self.holds(verb, key) or self._permit.is_open or (verb, _any(key)) in self._exact:
            return True
        if any(own.id and own.id != key.id and own.id in refers_to for own in self._own):
            return True
        return verb is Verb.CHANGE and self._is_own(key)

    def unplanned(self, key: Key, options: Collection[str]) -> list[str]:
        is_free = self._permit.is_open or self._is_own(key)
        return [] if is_free else [option for option in options if option not in self._permit.options]

    def _is_own(self, key: Key) -> bool:
        return key in self._own or _any(key) in self._own


class GatedStore(LiveStore):
    on_unplanned_deletion: Callable[[Kind, Obj], None]  # for one that the gate admits, but the guards have not seen

    def __init__(self, operation: Operation, reader: Reader, gate: Gate) -> None:
        super().__init__(operation, reader)
        self.gate = gate

    def create(self, kind: Kind, body: Obj, predict: Callable[[], Obj] = dict) -> Obj:
        try:
            made = super().create(kind, body, predict)
        except Unclear:
            self.gate.took(kind.key(""))  # there was no answer, so the object that the job then finds is its own
            raise
        self.gate.made(kind.key(made["id"]))
        return made

    def announce(self, kind: Kind, obj: Obj, options: Collection[str]) -> None:
        if unplanned := self.gate.unplanned(kind.key(obj["id"]), options):
            raise OutsideThePlan(f"change {' and '.join(unplanned)} of {kind.describe(obj)}")

    def may_change(self, kind: Kind, obj: Obj) -> bool:
        return self.gate.admits(Verb.CHANGE, kind.key(obj["id"]))

    def _admit(self, verb: Verb, kind: Kind, obj: Obj) -> None:
        key = kind.key("" if verb is Verb.CREATE else obj["id"])
        if not self.gate.admits(verb, key, [value for value in obj.values() if isinstance(value, str)]):
            raise OutsideThePlan(
                f"create a {kind.label}" if verb is Verb.CREATE else f"{verb.value} {kind.describe(obj)}"
            )
        if verb is Verb.DELETE and not self.gate.holds(verb, key):
            self.on_unplanned_deletion(kind, obj)


def _any(key: Key) -> Key:
    return key._replace(id="")
