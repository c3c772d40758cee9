"""A plan as a Mermaid flowchart: what changes, coloured by its action, and its direct neighbours."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from ..module_utils._cloud.run_folder import digest
from ..module_utils._schema.spellings import printable
from ..module_utils._store.unknown import for_people

Entry = dict[str, Any]

MOST_OBJECTS = 60  # above that, one box stands for all of a kind that have the same action
_MOST_ARROWS = 400  # Mermaid refuses to draw more than 500
_LONGEST_NAME = 40
_STAYS = "stays"
_COLOURS = {
    "create": "fill:#d3f5dc,stroke:#1a7f37",
    "update": "fill:#fff3c4,stroke:#9a6700",
    "rebuild": "fill:#ffd8b5,stroke:#bc4c00",
    "replace": "fill:#ecd8ff,stroke:#8250df",
    "delete": "fill:#ffd7d5,stroke:#cf222e",
    _STAYS: "fill:#f6f8fa,stroke:#8c959f",
}
_REFUSED = "stroke-width:3px,stroke-dasharray:6 4"


@dataclass(frozen=True)
class _Box:
    action: str
    kind: str
    name: str
    is_refused: bool = False
    identity: str = ""  # tells namesakes apart


def picture(entries: list[Entry]) -> list[str]:
    """An arrow leads from an object to one that uses it."""
    boxes, arrows = _graph(entries)
    if len(boxes) > MOST_OBJECTS or len(arrows) > _MOST_ARROWS:
        counts = Counter((box.action, box.kind, box.is_refused) for box in boxes)
        groups = {key: _Box(key[0], key[1], f"{count} in all", key[2]) for key, count in counts.items()}
        pairs = ([groups[box.action, box.kind, box.is_refused] for box in arrow] for arrow in arrows)
        boxes, arrows = list(groups.values()), list(dict.fromkeys((a, b) for a, b in pairs if a != b))[:_MOST_ARROWS]
    ids = {box: f"n{number}" for number, box in enumerate(boxes)}
    refused = [ids[box] for box in boxes if box.is_refused]
    return [
        "flowchart LR",
        *(f'  {ids[box]}["{_label(box)}"]:::{box.action}' for box in boxes),
        *(f"  {ids[used]} --> {ids[user]}" for used, user in arrows),
        *(
            f"  classDef {one} {_COLOURS[one]},color:#1f2328"
            for one in _COLOURS
            if any(box.action == one for box in boxes)
        ),
        *([f"  classDef refused {_REFUSED}", f"  class {','.join(refused)} refused"] if refused else []),
    ]


def _graph(entries: list[Entry]) -> tuple[list[_Box], list[tuple[_Box, _Box]]]:
    by_id: dict[str, _Box] = {}

    # A replacement has the new object's id, and earlier tasks know the old one's.
    replaced = {(one["kind"], one["name"]): one for one in entries if one["action"] == "replace" and one["name"]}

    def box_for(one: Entry, action: str, *, is_refused: bool = False) -> _Box:
        one = replaced.get((one["kind"], one["name"]), one) if action == _STAYS else one
        identity = digest(one["id"]) if one["id"] else one.get("id_digest") or f"without an id {len(by_id)}"
        identity += " quota" * (one["kind"] == "quota")  # which has its project's id
        name = "(no_log)" if one.get("hidden") else one["name"]
        return by_id.setdefault(identity, _Box(action, one["kind"], for_people(name or ""), is_refused, identity))

    # An object that several tasks change shows the gravest of their actions, or else that it is new.
    gravity = ["delete", "replace", "create", "rebuild", "update"]
    places = sorted(range(len(entries)), key=lambda place: gravity.index(entries[place]["action"]))
    own = {
        place: box_for(entries[place], entries[place]["action"], is_refused="refused" in entries[place])
        for place in places
    }
    arrows = []
    for key, action in (("removes", "delete"), ("adds", "create"), ("used_by", _STAYS), ("uses", _STAYS)):
        for place, entry in enumerate(entries):
            others = [box_for(other, action) for other in entry.get(key, ()) if other["id"]]
            arrows += [(other, own[place]) if key == "uses" else (own[place], other) for other in others]
    boxes = dict.fromkeys([*(own[place] for place in sorted(own)), *by_id.values()])
    return list(boxes), list(dict.fromkeys((a, b) for a, b in arrows if a != b))


def _label(box: _Box) -> str:
    name = box.name if len(box.name) <= _LONGEST_NAME else f"{box.name[: _LONGEST_NAME - 1]}\N{HORIZONTAL ELLIPSIS}"
    action = "" if box.action == _STAYS else f"{box.action} "
    return f"{'REFUSED ' * box.is_refused}{action}{box.kind}" + (f"<br/>{_as_text(printable(name))}" if name else "")


def _as_text(name: str) -> str:
    """Mermaid reads Markdown, HTML and some of its own keywords in a label, even in quotes. It leaves entities alone.

    Markdown makes a link of what begins with "www.". Formulas, icons and emphasis are drawn even from entities,
    so an invisible space breaks up the first two, and a backslash stops the last.
    """
    name = re.sub(r"\$(?=\$)|:(?=fa-)", "\\g<0>\N{ZERO WIDTH SPACE}", name)
    name = re.sub(r"[*\\]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])", r"\\\g<0>", name)
    return re.sub(r"[^A-Za-z0-9.-]|(?<=[wW]{3})\.", lambda match: f"#{ord(match[0])};", name)
