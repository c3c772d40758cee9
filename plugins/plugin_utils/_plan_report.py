"""A run's changes as lines for a terminal, as Markdown and as JSON."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ..module_utils._engine.describing import outdated_in_words
from ..module_utils._schema.spellings import printable
from ..module_utils._store.unknown import for_people, is_unknown
from ._plan_picture import picture
from ._plan_quotas import merged_quotas, quota_lines

FORMAT = 1
# Action: its sign, and its word once applied.
_ACTIONS = {
    "create": ("+", "created"),
    "update": ("~", "updated"),
    "rebuild": ("!", "rebuilt"),
    "replace": ("-/+", "replaced"),
    "delete": ("-", "deleted"),
}
_DESTRUCTIVE = ("rebuild", "replace", "delete")
# For each list of other objects in a change: the action whose colour they get, and their sign.
_OTHERS = {
    "removes": ("delete", "-"),
    "wipes": ("delete", "wipes:"),
    "adds": ("create", "+"),
    "leaves": ("", "stays:"),
    "pauses": ("", "pauses:"),
}
_NOT_IN_JSON = ("lines", "whole", "outdated", "uses", "used_by", "id_digest")
_WIDTH = 110  # of the lines that list a new object's values

Entry = dict[str, Any]


class PlanReport:
    def __init__(self, journal: list[Entry], gaps: list[str], dry_run: bool, facts: Sequence[Entry] = ()) -> None:
        """`gaps` say why the list may lack changes."""
        journal = _with_each_refusal_once(journal)
        self.entries = [entry for entry in journal if entry["action"] != "none"]
        self.gaps, self.dry_run = gaps, dry_run
        self._refused = [entry for entry in journal if "refused" in entry]
        self.quotas = merged_quotas(facts)
        self.unread_quotas = list(dict.fromkeys(one for fact in facts for one in fact.get("unread_quotas", ())))
        self.plan_ids = list(dict.fromkeys(one for fact in facts for one in fact.get("plan_ids", ())))
        outdated = (for_people(item) for entry in journal for item in map(_with_known_id, entry["outdated"]))
        self.outdated = list({repr(item): item for item in outdated}.values())  # several hosts may run one task

    def change_lines(self) -> Iterator[tuple[str, str]]:
        """Each with the action whose colour it gets."""
        width = max((len(entry["kind"]) for entry in self.entries), default=0)
        is_mixed = not all(entry["dry_run"] for entry in self.entries)
        for entry in for_people(self.entries):
            action = entry["action"]
            word = action if entry["certain"] else f"may {action}"
            word = word.upper() if action in _DESTRUCTIVE else word
            name = "(no_log)" if entry["hidden"] else printable(entry["name"] or entry["id"] or "")
            remark = "  FAILED" if entry["failed"] else "  (only planned)" * (entry["dry_run"] and is_mixed)
            yield action, f"{_ACTIONS[action][0]:>3} {word:<7} {entry['kind']:<{width}}  {name}{remark}"
            yield from _details(entry)
            yield from _refusals(entry)
        for entry in for_people([entry for entry in self._refused if entry["action"] == "none"]):
            name = "(no_log)" if entry["hidden"] else printable(entry["name"] or entry["id"] or "")
            yield "delete", f"  x REFUSED {entry['kind']:<{width}}  {name}".rstrip()
            yield from _refusals(entry, "")

    def total_lines(self) -> Iterator[str]:
        for dry_run in sorted({entry["dry_run"] for entry in self.entries} or {self.dry_run}):
            every = _counts([entry for entry in self.entries if entry["dry_run"] == dry_run])
            counts = [(action, count) for action, count in every.items() if count or action != "rebuild"]
            if dry_run:
                yield f"Plan: {', '.join(f'{count} to {action}' for action, count in counts)}."
            else:
                yield f"Applied: {', '.join(f'{count} {_ACTIONS[action][1]}' for action, count in counts)}."

    def outdated_lines(self) -> list[str]:
        named = ({**item, "name": item["name"] or item["id"] or "(no_log)"} for item in self.outdated)
        return [f"Outdated: {printable(outdated_in_words(item))}." for item in named]

    def quota_lines(self) -> list[str]:
        unread = (f"Quota not read: {printable(reason)}." for reason in self.unread_quotas)
        return [*quota_lines(self.quotas, is_a_dry_run=self.dry_run), *unread]

    def gap_lines(self) -> list[str]:
        return [f"Incomplete: {printable(gap)}." for gap in self.gaps]

    def as_json(self) -> str:
        document = {
            "format": FORMAT,
            "dry_run": self.dry_run,
            "complete": not self.gaps,
            "incomplete_because": self.gaps,
            "destructive": self._is_destructive(),
            "totals": _counts([entry for entry in self.entries if self.dry_run or not entry["dry_run"]]),
            "changes": for_people([_public(entry) for entry in self.entries]),
            "outdated": self.outdated,
            "refusals": for_people(
                [
                    _with_known_id({**{key: entry[key] for key in ("kind", "name", "id")}, "reason": reason})
                    for entry in self._refused
                    for reason in entry["refused"]
                ]
            ),
            "quotas": for_people(self.quotas),
            "unread_quotas": self.unread_quotas,
            "plan_ids": self.plan_ids,
        }
        return json.dumps(document, indent=2, ensure_ascii=False, default=str) + "\n"

    def as_markdown(self) -> str:
        """Users' text stands only in code blocks, whose fences are longer than any row of backticks in them."""
        parts = ["### OpenStack", *(f"**{line}**" for line in self.total_lines())]
        if self._is_destructive():
            parts.append("**Something is deleted, replaced, rebuilt or removed.**")
        if self._refused:
            parts.append("**Something is refused, so this cannot be applied as it is.**")
        if self.gaps:
            parts += ["**This list may lack changes.**", _code_block("text", self.gap_lines())]
        if self.entries or self._refused:
            # A diff is coloured by its first column.
            signs = {"create": "+", "update": "!", "rebuild": "-", "replace": "-", "delete": "-", "": " "}
            parts.append(_code_block("diff", [signs[action] + line for action, line in self.change_lines()]))
        if lines := [*self.outdated_lines(), *self.quota_lines()]:
            parts.append(_code_block("text", lines))
        if self.entries:
            parts.append(_code_block("mermaid", picture(self.entries)))
        return "\n\n".join(parts) + "\n"

    def _is_destructive(self) -> bool:
        return any(
            (entry["action"] in _DESTRUCTIVE and not _keeps_the_old(entry)) or entry["removes"]
            for entry in self.entries
        )


def _with_each_refusal_once(journal: list[Entry]) -> list[Entry]:
    """A refused change leaves no note, so each host that runs its task plans it anew."""

    def identity(place: int, entry: Entry) -> object:
        return repr(for_people({**entry, "key": None})) if "refused" in entry and not entry["hidden"] else place

    return list({identity(place, entry): entry for place, entry in enumerate(journal)}.values())


def _keeps_the_old(entry: Entry) -> bool:
    return entry["action"] == "replace" and any(left["kind"] == entry["kind"] for left in entry.get("leaves", ()))


def _details(entry: Entry) -> Iterator[tuple[str, str]]:
    values = [line for line in entry["lines"] if not line["sign"]]
    if entry["action"] == "create":
        rows = [""]
        for text in (f"{line['label']} {line['text']}" for line in values):
            if rows[-1] and len(rows[-1]) + len(text) > _WIDTH:
                rows.append("")
            rows[-1] += f"{'; ' if rows[-1] else ''}{text}"
        yield from (("", f"        {printable(row)}") for row in rows if row)
    else:
        yield from (("", f"        {line['label']}  {printable(line['text'])}") for line in values)
    for key, (action, sign) in _OTHERS.items():
        for other in entry.get(key, ()):
            name = "(no_log)" if entry["hidden"] else printable(other["name"] or other["id"])
            yield action, f"      {sign} {other['kind']}  {name}"
    for line in entry["lines"]:
        if line["sign"] == "+":
            yield "create", f"      + {line['label']}  {printable(line['text'])}"


def _refusals(entry: Entry, label: str = "refused: ") -> Iterator[tuple[str, str]]:
    for reason in entry.get("refused", ()):
        yield from (("delete", f"        {label}{printable(line)}") for line in reason.split("\n"))


def _with_known_id(one: Entry) -> Entry:
    return {**one, "id": None if is_unknown(one["id"]) else one["id"]}


def _public(entry: Entry) -> Entry:
    others = {key: list(map(_with_known_id, entry[key])) for key in _OTHERS if key in entry}
    return _with_known_id({key: entry[key] for key in entry if key not in _NOT_IN_JSON} | others)


def _counts(entries: list[Entry]) -> dict[str, int]:
    counts = Counter(entry["action"] for entry in entries if not entry["failed"])
    return {action: counts[action] for action in _ACTIONS}


def _code_block(language: str, lines: list[str]) -> str:
    text = "\n".join(lines)
    fence = "`" * max([3, *(len(row) + 1 for row in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
