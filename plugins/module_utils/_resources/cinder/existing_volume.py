"""What the modules share that only act on a volume which exists."""

from __future__ import annotations

from ..._schema.options import Control
from ..._schema.resource import Resource
from ..._services import cinder
from ..._services.kind import Obj
from ..._store.lookup import NotFound
from .volume import Volume


def volume_name() -> Control:
    return Control("The name or id of the volume. Always needed.", type="str", aliases=["volume"])


class OnAVolume(Resource):
    result_keys = ("volume",)
    only_updates = True
    takes_id = False
    comes_after = (cinder.VOLUME,)
    export = None

    def candidates(self, parents: Obj) -> list[Obj]:
        typed = self.typed_name or ""
        if volume := self.lookup.by_name_or_id(self.kind, typed, {}):
            return [volume]
        raise NotFound(f'No volume "{typed}" was found.', self.kind, typed)

    def enrich(self, obj: Obj) -> Obj:
        return self.other(Volume).enrich(obj)
