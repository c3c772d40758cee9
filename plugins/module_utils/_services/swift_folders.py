"""The objects under one prefix of a container, taken as one thing."""

from __future__ import annotations

from collections.abc import Mapping

from .._cloud.errors import doing
from .._cloud.operation import Operation
from .._cloud.side_by_side import side_by_side
from .kind import Obj
from .swift import SwiftKind
from .swift_content import Content
from .swift_objects import OBJECT
from .swift_uploads import for_new_data, upload


class FolderKind(SwiftKind):
    """Swift has no such thing, so one exists wherever its container does."""

    def from_id(self, object_id: str) -> Obj:
        container, _slash, prefix = object_id.partition("/")
        return {"id": object_id, "name": object_id, "container": container, "prefix": prefix}

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        return self.from_id(known["id"])


FOLDER = FolderKind(label="folder", path="/{container}", id_key="name", project_key=None)


def upload_many(
    operation: Operation, container: str, new: Mapping[str, Content], changed: Mapping[str, Content]
) -> None:
    """By name. An object that is overwritten keeps its metadata and headers."""

    def send(own: Operation, name: str) -> None:
        known = OBJECT.from_id(f"{container}/{name}")
        with doing(f"upload {OBJECT.describe(known)}"):
            old = OBJECT.get(own, known) if name in changed else None
            upload(
                own,
                {**old, "metadata": for_new_data(old["metadata"])} if old else known,
                changed.get(name) or new[name],
                old,
            )

    side_by_side(operation, send, [*new, *changed], f'the uploads to container "{container}"')
