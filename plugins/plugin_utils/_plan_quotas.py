"""The quotas of a whole run, from those of its tasks."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from ..module_utils._schema.spellings import printable
from ..module_utils._store.unknown import for_people

Row = dict[str, Any]


def merged_quotas(facts: Iterable[dict[str, Any]]) -> list[Row]:
    """One row for each quota. Hosts may report out of turn, and a task that reads no quota reports only a shift."""
    merged: dict[tuple[Any, ...], Row] = {}
    shifted_before: Counter[tuple[Any, ...]] = Counter()
    for fact in sorted(facts, key=lambda fact: fact.get("turn", 0)):
        for row in (*fact.get("quotas", ()), *fact.get("quota_shifts", ())):
            key = fact["dry_run"], row["project_id"], row["region"], row["service"], row["name"], row["within"]
            so_far = merged.get(key)
            if "by" not in row:
                before = so_far["before"] if so_far else row["before"] - shifted_before[key]
                peak = max(row["peak"], so_far["peak"] if so_far else before)
                merged[key] = {**row, "before": before, "peak": peak, "dry_run": fact["dry_run"]}
            elif so_far:
                so_far["after"] += row["by"]
                so_far["peak"] = max(so_far["peak"], so_far["after"])
            else:
                shifted_before[key] += row["by"]
    return list(merged.values())


def quota_lines(rows: list[Row], *, is_a_dry_run: bool) -> Iterator[str]:
    """One for each service. A quota without a limit is of no interest here."""
    lines: dict[str, list[str]] = defaultdict(list)
    has_several_places = len({(row["project_id"], row["region"]) for row in rows}) > 1
    for row in (row for row in rows if row["limit"] is not None):
        place = f" in project {row['project_id']}, {row['region']}" if has_several_places else ""
        within = f" in {row['within']}" if row["within"] else ""
        peak = f" (at most {row['peak']})" if row["peak"] > max(row["before"], row["after"]) else ""
        figures = f"{row['before']} -> {row['after']}{peak} of {row['limit']}"
        unapplied = ", as planned" if row["dry_run"] and not is_a_dry_run else ""
        lines[row["service"] + place + unapplied].append(f"{row['name']}{within} {figures}")
    for service, texts in lines.items():
        yield printable(for_people(f"Quota: {service}: {'; '.join(texts)}"))
