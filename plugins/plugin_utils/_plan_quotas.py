"""The quotas of a whole run, from those of its tasks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from ..module_utils._schema.spellings import printable

Row = dict[str, Any]


def merged_quotas(facts: Iterable[dict[str, Any]]) -> list[Row]:
    """One row for each quota. Hosts may report out of turn."""
    reported: dict[tuple[Any, ...], list[Row]] = defaultdict(list)
    for fact in sorted(facts, key=lambda fact: fact.get("turn", 0)):
        for row in fact.get("quotas", ()):
            reported[
                fact["dry_run"], row["project_id"], row["region"], row["service"], row["name"], row["within"]
            ].append(row)
    merged = []
    for (dry_run, *_where), rows in reported.items():
        first, last = rows[0], rows[-1]
        figures = {"before": first["before"], "peak": max(row["peak"] for row in rows), "dry_run": dry_run}
        merged.append({**last, **figures})
    return merged


def quota_lines(rows: list[Row]) -> Iterator[str]:
    """One for each service. A quota without a limit is of no interest here."""
    lines: dict[str, list[str]] = defaultdict(list)
    has_several_places = len({(row["project_id"], row["region"]) for row in rows}) > 1
    for row in (row for row in rows if row["limit"] is not None):
        place = f" in project {row['project_id']}, {row['region']}" if has_several_places else ""
        within = f" in {row['within']}" if row["within"] else ""
        peak = f" (at most {row['peak']})" if row["peak"] > max(row["before"], row["after"]) else ""
        figures = f"{row['before']} -> {row['after']}{peak} of {row['limit']}"
        lines[row["service"] + place].append(f"{row['name']}{within} {figures}")
    for service, texts in lines.items():
        yield printable(f"Quota: {service}: {'; '.join(texts)}")
