"""What the tasks of a dry run share about the quotas."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from ..._services.kind import Obj
from ..._store.live import LiveStore


class Ledger:
    """It has a page for each service and project: the cloud's figures, once they are read, and what is `added`."""

    def __init__(self, store: LiveStore) -> None:
        self._store, self._stored = store, store.ledger()
        self._pages: Obj = self._stored.setdefault("pages", {})
        self._claims: dict[str, dict[str, Any]] = defaultdict(lambda: {"amounts": []})
        self.turn: int = self._stored.get("version", 0)
        self._allow_for_real_changes()

    def page(self, place: str) -> Obj:
        page: Obj = self._pages.setdefault(place, {"added": {}})
        return page

    def claim(self, object_id: str, place: str, name: str, amount: int) -> None:
        self._claims[object_id]["amounts"].append([place, name, amount])
        self._add(place, name, amount)

    def keep(self) -> None:
        self._store.keep_ledger(self._stored, self._claims)

    def _add(self, place: str, name: str, amount: int) -> None:
        added = self.page(place)["added"]
        added[name] = added.get(name, 0) + amount

    def _allow_for_real_changes(self) -> None:
        """A play may mix real tasks in. Then the figures are read again, and what was only planned still counts."""
        voided = self._store.voided_claims()
        for claims in voided[self._stored.get("real_changes", 0) :]:
            self._pages.update({place: {"added": page["added"]} for place, page in self._pages.items()})
            for place, name, amount in (one for claim in claims for one in claim["amounts"]):
                self._add(place, name, -amount)
        self._stored["real_changes"] = max(len(voided), self._stored.get("real_changes", 0))
