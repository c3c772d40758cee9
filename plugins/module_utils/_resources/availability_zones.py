"""The availability zones of Nova, Cinder and Manila."""

from __future__ import annotations

from .._cloud.errors import Failure, doing
from .._schema.resource import Resource
from .._store.unknown import known


def refuse_unknown_zone(resource: Resource, zone: str | None) -> None:
    if not known(zone):
        return
    kind, store = resource.kind, resource.store
    with doing("list availability zones"):
        if kind.service.name == "Manila":
            names = [one["name"] for one in store.read(kind, "/availability-zones")["availability_zones"]]
        else:
            listed = store.read(kind, "/os-availability-zone")["availabilityZoneInfo"]
            # Nova takes a zone whose hosts are all down just now, and Cinder does not.
            names = [one["zoneName"] for one in listed if one["zoneState"]["available"] or kind.service.name == "Nova"]
    if zone not in names:
        raise Failure(f'{kind.service.name} has no availability zone "{zone}", only {", ".join(sorted(names))}.')
