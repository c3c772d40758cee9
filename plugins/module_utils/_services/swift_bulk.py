"""Deletes many of Swift's objects, in bulk where the cluster offers that."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from urllib.parse import quote, unquote

from .._cloud.errors import CloudError, suppress_status
from .._cloud.operation import Operation
from .._cloud.side_by_side import side_by_side
from .swift import CONTAINER, capabilities, object_path

_BULK_SIZE = 1000  # Swift takes more, but then needs minutes to answer
_THREADS = 4


def delete_many(operation: Operation, objects: Sequence[tuple[str, str]]) -> None:
    """Each is a container and a name. Their segments stay."""

    def delete_one(own: Operation, pair: tuple[str, str]) -> None:
        with suppress_status(404):
            CONTAINER.request(own, "DELETE", object_path(*pair))

    bulk = capabilities(operation).get("bulk_delete") if len(objects) > 1 else None
    if bulk is None:
        side_by_side(operation, delete_one, objects, "the deletion of objects")
        return
    size = min(_BULK_SIZE, bulk.get("max_deletes_per_request", _BULK_SIZE))
    batches = [objects[start : start + size] for start in range(0, len(objects), size)]
    side_by_side(operation, _delete_in_bulk, batches, "the deletion of objects", _THREADS)


def _delete_in_bulk(operation: Operation, objects: Sequence[tuple[str, str]]) -> None:
    """Swift answers 200 whatever happens, and tells the outcome in the body."""
    body = "\n".join(quote(f"/{container}/{name}") for container, name in objects).encode()
    outcome = CONTAINER.request(
        operation,
        "POST",
        "",
        query={"bulk-delete": "true"},
        data=lambda: contextlib.nullcontext(body),
        headers={"Content-Type": "text/plain"},
        repeatable=True,
    )
    if not isinstance(outcome, dict):
        raise CloudError("Swift has not told the outcome of a bulk deletion")
    for path, status in outcome.get("Errors") or ():
        raise CloudError(f'Swift answered {status} to the deletion of "{unquote(path).removeprefix("/")}"')
    if not outcome["Response Status"].startswith("2"):
        raise CloudError(f"Swift answered {outcome['Response Status']} to a bulk deletion")
