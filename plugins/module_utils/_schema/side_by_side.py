"""The variant of a resource whose replacement makes the new object before the old one goes."""

from __future__ import annotations

from .._services.kind import Obj
from .._store.lookup import named
from .resource import Resource


def interim_name(name: str) -> str:
    """What the new object is called until the old one has gone. An interrupted run is resumed by this name."""
    return f"{name[:200]} (replacement by converge.openstack)"


class ReplacedSideBySide(Resource):
    def candidates(self, parents: Obj) -> list[Obj]:
        """Called as on any resource. It must not miss a replacement that was cut off and lacks only its name."""
        name = (self.typed_name or "").strip()
        return super().candidates(parents) or named(self.store, self.kind, interim_name(name), {})

    def retire(self, old: Obj) -> bool:
        """Called once the new object is whole, to free the old one's name. It must not wait.

        It returns whether it has deleted the old one.
        """
        raise NotImplementedError
