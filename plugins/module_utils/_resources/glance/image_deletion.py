"""What stands in the way of deleting an image, and what becomes of one that was replaced."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._cloud.errors import Failure, Refused, doing
from ..._schema.fallout import Affected, Fate
from ..._schema.plan import plan_for, predicted
from ..._services import keystone
from ..._services.kind import Obj

if TYPE_CHECKING:
    from .image import Image


def refuse_if_protected(image: Image, live: Obj) -> None:
    if live["protected"]:
        raise Failure(f"The {image.kind.describe(live)} is protected: set is_protected: false first.")


def fallout(image: Image, live: Obj) -> list[Affected]:
    with doing(f"list the members of {image.kind.describe(live)}"):
        listed = image.store.read(image.kind, "/members", of=live) if live["visibility"] == "shared" else {}
    guests = (member["member_id"] for member in listed.get("members", ()))
    return [Affected(keystone.PROJECT, {"id": one}, Fate.USING, words=f"project {one} as a member") for one in guests]


def delete(image: Image, live: Obj) -> None:
    refuse_if_protected(image, live)
    image.store.delete(image.kind, live)


def retire(image: Image, old: Obj) -> bool:
    """Ceph keeps an image for as long as disks are cloned from it. Then it gives up its name too."""
    if image.keeps_the_old():
        _hide(image, old, old["name"])
        return False
    try:
        with doing(f"delete {image.kind.describe(old)}, now that its replacement is ready"):
            image.store.delete(image.kind, old)
    except Refused as error:
        if error.status != 409:
            raise
        name = f"{old['name'][:200]} (replaced by converge.openstack)"
        _hide(image, old, name)
        image.warn(f'{error} It is now hidden, and called "{name}". Delete it by its id once nothing is made from it.')
        return False
    return True


def _hide(image: Image, old: Obj, name: str) -> None:
    """It leaves its set, which would otherwise prune it."""
    values = image.marked({image.name: name, image.is_hidden: True}, None, old)
    if changes := plan_for(image.fields, values, old).changes:
        with doing(f"hide {image.kind.describe(old)}, now that its replacement is ready"):
            image.store.update(image.kind, old, predicted(changes))
