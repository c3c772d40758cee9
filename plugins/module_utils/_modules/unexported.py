"""What a project has that an export cannot write, for the list at the top of its file."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterator

from .._cloud.endpoints import NotInCatalog
from .._cloud.errors import Refused
from .._services import cinder, glance, neutron, octavia
from .._services.kind import Kind, NotOffered
from .._store.live import LiveStore, sentence

_KINDS = (
    neutron.ADDRESS_GROUP,
    neutron.QOS_POLICY,
    neutron.SUBNET_POOL,
    neutron.RBAC_POLICY,
    cinder.VOLUME_BACKUP,
    octavia.L7_POLICY,
)


def objects_without_a_task(store: LiveStore, exported: Collection[Kind]) -> Iterator[str]:
    for kind in _KINDS:
        if kind not in exported:
            with contextlib.suppress(NotInCatalog, NotOffered, Refused):
                for description in sorted(map(kind.describe, store.list_all(kind, {}))):
                    yield sentence(f"{description}, which export cannot write.")
    with contextlib.suppress(NotInCatalog, Refused):
        for description in sorted(map(glance.IMAGE.describe, store.list_all(glance.IMAGE, {}))):
            yield f"The data of {description}: to build it elsewhere, give its task a filename or uri."
