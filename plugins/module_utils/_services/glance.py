"""Glance: the images that volumes are made from."""

from __future__ import annotations

from collections.abc import Iterator

from .._cloud.endpoints import Service
from .._cloud.operation import Operation
from .kind import Kind, Obj, Reach, States


class ImageKind(Kind):
    service = Service("Glance", ("image",), "v2")

    def list_parameters(self, filters: Obj) -> Obj:
        # Without an operator of ours, whatever precedes a colon in the name is taken for one.
        return {key: f"eq:{value}" for key, value in filters.items()}

    def project_filter(self, operation: Operation, reach: Reach) -> Obj:
        return {}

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
