"""What the modules share that only act on a volume which exists."""

from __future__ import annotations

from ..._schema.options import Control
from ..._schema.resource import Resource
from ..._services import cinder
from ..._services.kind import Obj
from ..common import the_named_one
from .volume import Volume


def volume_name() -> Control:
    return Control("The name or id of the volume. Always needed.", type="str", aliases=["volume"])


class OnAVolume(Resource):
    result_keys = ("volume",)
    only_updates = True
    takes_id = False
    comes_after = (cinder.VOLUME,)
    export = None

    candidates = the_named_one

    def enrich(self, obj: Obj) -> Obj:
        return self.other(Volume).enrich(obj)
