"""Glance: the images that volumes are made from."""

from __future__ import annotations

from collections.abc import Iterator

from .._cloud.endpoints import Service
from .._cloud.errors import Refused
from .._cloud.operation import Operation
from .kind import Kind, Obj, States, Visibility, path_segment


class ImageKind(Kind):
    service = Service("Glance", ("image",), "v2")

    def list_parameters(self, filters: Obj) -> Obj:
        # Without an operator of ours, whatever precedes a colon in the name is taken for one.
        return {key: f"eq:{value}" for key, value in filters.items()}

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {}

    def list_all(
        self, operation: Operation, query: Obj, visibility: Visibility = Visibility.OWN, parameters: Obj | None = None
    ) -> list[Obj]:
        """A name also finds a hidden image, unless one that is not hidden has it."""
        found = super().list_all(operation, query, visibility, parameters)
        if not found and "name" in query:
            found = super().list_all(operation, query, visibility, {**(parameters or {}), "os_hidden": "true"})
        return found

    def is_granted(self, operation: Operation, obj: Obj) -> bool:
        if obj.get("visibility") != "shared":
            return False
        try:
            member = self.call(operation, obj, "GET", f"/members/{path_segment(operation.project_id)}", None)
        except Refused as error:
            if error.status not in (403, 404):
                raise
            return False
        return member["status"] == "accepted"

    def next_links(self, body: Obj) -> Iterator[str]:
        if link := body.get("next"):
            yield link


IMAGE = ImageKind(
    label="image",
    path="/images",
    list_envelope="images",
    project_key="owner",
    is_shared=lambda image: image.get("visibility") in ("public", "community"),
    # A queued image has no data, and may never get any.
    states=States(ready="active", failed="queued killed deactivated", gone="deleted pending_delete"),
)
