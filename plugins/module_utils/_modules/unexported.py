"""What a project has that an export cannot write, for the list at the top of its file."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from .._cloud.errors import NotInCatalog, Refused
from .._services import cinder, glance, manila
from .._store.live import LiveStore, sentence

_WITHOUT_A_MODULE = (cinder.VOLUME_GROUP, manila.SHARE_GROUP)


def objects_without_a_task(store: LiveStore) -> Iterator[str]:
    for kind in _WITHOUT_A_MODULE:
        with contextlib.suppress(NotInCatalog, Refused):  # an API version without such objects answers 404
            for description in sorted(map(kind.describe, store.list_all(kind, {}))):
                yield sentence(f"{description}, which export cannot write.")
    with contextlib.suppress(NotInCatalog, Refused):
        for description in sorted(map(glance.IMAGE.describe, store.list_all(glance.IMAGE, {}))):
            yield f"The data of {description}: to build it elsewhere, give its task a filename or uri."
