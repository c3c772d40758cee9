"""Which flavor a server gets by `flavor_ram`, and whether an image can boot on a flavor."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import UNREPORTED, Integer, NotReproducible, PredictedByItsStep
from ..._schema.resource import Resource
from ..._services import nova
from ..._services.kind import Obj

_GB = 1 << 30


class FlavorRam(PredictedByItsStep, NotReproducible, Integer):
    """Any flavor with at least so much satisfies it."""

    def read(self, obj: Obj) -> Any:
        return obj["flavor"].get("ram", UNREPORTED)

    def current(self, wanted: Any, obj: Obj) -> Any:
        ram = self.read(obj)
        if not isinstance(ram, int) or ram < wanted:
            return ram
        return f"{wanted} (not confirmed)" if obj.get(nova.CONFIRMS) else wanted


def smallest(resource: Resource, ram: int, text: str, image: Obj, least_disk: int) -> Obj:
    """`least_disk` is 0 for a server on a volume. If no flavor fits, Nova gets to say why, or its policy allows it."""
    listed = [one for one in resource.store.list_all(nova.FLAVOR, {}) if one["ram"] >= ram and text in one["name"]]
    if not listed:
        raise Failure(f"No flavor has at least {ram} MB of RAM" + (f' and "{text}" in its name.' if text else "."))
    fitting = [
        one
        for one in listed
        if one["disk"] >= least_disk and holds(one, image, is_local=least_disk > 0) and not one.get(nova.IS_DISABLED)
    ]
    flavor = min(fitting or listed, key=lambda one: (one["ram"], one["vcpus"], one["disk"], one["name"]))
    resource.lookup.remember(nova.FLAVOR, flavor)
    return flavor


def holds(flavor: Obj, image: Obj, *, is_local: bool) -> bool:
    """What a dry run does not know of an image counts as nothing. Nova compares no size with a disk of 0."""
    ram, disk, size = (n if isinstance(n := image.get(key), int) else 0 for key in ("min_ram", "min_disk", "size"))
    return ram <= flavor["ram"] and not (is_local and 0 < flavor["disk"] * _GB < max(disk * _GB, size))
