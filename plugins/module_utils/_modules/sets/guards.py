"""The rules that every deletion in a set must pass. They are pure functions of plain data, and make no request."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..._schema.fallout import Fate
from ..._schema.spellings import first_few
from ..._services.kind import Key


@dataclass(frozen=True)
class Casualty:
    """An object that a deletion removes or otherwise affects."""

    key: Key
    words: str
    module: str
    fate: Fate = Fate.DELETED
    name: str = ""
    sets: tuple[str, ...] = ()  # by its mark
    is_foreign: bool = False
    is_kept: bool = False  # by its mark; only a firewall rule has such a one
    holds_data: bool = False
    needs_no_mark: bool = False
    part_of: Key | None = None
    covered_by: Key | None = None  # consent to lose that object's data covers this one

    def __str__(self) -> str:
        return self.words

    @property
    def consents(self) -> list[str]:
        """The items of `allow_data_loss` that name it, the plainest first."""
        return [f"{self.module}/{one}" for one in (self.name, self.key.id) if one]


@dataclass(frozen=True)
class Deletion:
    target: Casualty
    others: tuple[Casualty, ...] = ()
    asked_by: str | None = None  # the entry that asks for it; None for a leftover
    is_by_an_option: bool = False  # the target is not the entry's own object, but one that an option of it removes
    is_a_replacement: bool = False

    @property
    def going(self) -> list[Casualty]:
        return [self.target, *self.having(Fate.DELETED)]

    def having(self, *fates: Fate) -> list[Casualty]:
        return [one for one in self.others if one.fate in fates]

    def is_asked_for(self, one: Casualty) -> bool:
        return one is self.target and self.asked_by is not None

    def clause(self, one: Casualty, what: str) -> str:
        return f"it {what}" if one is self.target else f"the {one} would go with it, and {what}"


@dataclass(frozen=True)
class Terms:
    """What the task says, and what its plan does as a whole."""

    set_name: str
    allow_data_loss: Collection[str] = ()
    listed: Mapping[Key, str] = field(default_factory=dict)  # the objects that are to stay, each with its entry
    named: Mapping[Key, str] = field(default_factory=dict)  # those that such an entry refers to
    going: Collection[Key] = ()
    replaced: Collection[Key] = ()  # those of them that a new object takes the place of


def has_the_mark(deletion: Deletion, terms: Terms) -> Iterator[str]:
    for one in deletion.going:
        if others := [name for name in one.sets if name != terms.set_name]:
            yield deletion.clause(one, f'belongs to set "{others[0]}"')
        elif not (one.sets or deletion.is_asked_for(one) or _goes_with_its_whole(one, deletion, terms)):
            yield deletion.clause(one, f'lacks the mark of set "{terms.set_name}"')


def is_this_projects(deletion: Deletion, terms: Terms) -> Iterator[str]:
    for one in deletion.going:
        if one.is_foreign:
            yield deletion.clause(one, "belongs to another project")


def is_not_kept(deletion: Deletion, terms: Terms) -> Iterator[str]:
    for one in deletion.going:
        entry = terms.listed.get(one.key)
        if entry and not (one is deletion.target and entry == deletion.asked_by):
            yield deletion.clause(one, f"is to stay, by {entry}")
        elif one.is_kept and not deletion.is_asked_for(one):
            yield deletion.clause(one, "was kept")


def is_unused(deletion: Deletion, terms: Terms) -> Iterator[str]:
    users = [
        *deletion.having(Fate.BLOCKING),
        *(one for one in deletion.having(Fate.USING) if one.key not in terms.going),
        *(one for one in deletion.having(Fate.CUT_OFF) if not _may_be_cut_off(one, terms)),
    ]
    if users:
        yield f"it is in use by {first_few(list(map(str, users)))}"
    for one in deletion.going:
        if terms.named.get(one.key) not in (None, deletion.asked_by):
            yield deletion.clause(one, f"is still named by {terms.named[one.key]}")


def has_consent(deletion: Deletion, terms: Terms) -> Iterator[str]:
    for one in deletion.going:
        is_covered = one.covered_by in terms.going and (
            one.covered_by not in terms.replaced or one is not deletion.target
        )
        is_allowed = is_covered or any(item in terms.allow_data_loss for item in (one.module, *one.consents))
        is_named = deletion.is_asked_for(one) and not deletion.is_by_an_option
        if one.holds_data and not (is_allowed or is_named):
            yield deletion.clause(one, f"cannot be had again. To allow that, add {one.consents[0]} to allow_data_loss")


Guard = Callable[[Deletion, Terms], Iterator[str]]
GUARDS: Sequence[Guard] = (has_the_mark, is_this_projects, is_not_kept, is_unused, has_consent)


def objections(deletion: Deletion, terms: Terms, guards: Sequence[Guard] = GUARDS) -> list[str]:
    """Whole sentences. None: the deletion may go ahead."""
    verb = "delete" if deletion.asked_by else "prune"
    return [f"Cannot {verb} {deletion.target}: {clause}." for guard in guards for clause in guard(deletion, terms)]


def _goes_with_its_whole(one: Casualty, deletion: Deletion, terms: Terms) -> bool:
    is_an_orphan = one is deletion.target and one.part_of is not None  # its mark names a member that has gone
    return one.needs_no_mark or one.part_of in terms.going or is_an_orphan


def _may_be_cut_off(one: Casualty, terms: Terms) -> bool:
    return one.key in terms.going or one.sets == (terms.set_name,) or (one.needs_no_mark and not one.sets)
