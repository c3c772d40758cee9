"""Floating IPs that a project has and does not use, and how only one of several runs gets each.

Neutron moves an address from one port to another without complaint, and lets overlapping updates of one revision all
through. But adding a tag loses no other. So a task first tags the address, and takes it only if its tag stands alone.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from .._cloud.errors import suppress_status
from .._cloud.operation import Operation
from .._cloud.waiting import Wait
from .kind import Kind, Obj

ONLY_IF_SPARE = "_only_if_spare"
# The tasks of one run take turns, which saves them from all trying the same address.
TURN_AT_THE_SPARES = ("free-floating-ips", "another task to choose its floating IP")
_TAG = "converge-reserved-for-"  # and the id of a port, so that the next run knows the tag of one that was killed
_RIVAL_SECONDS = 5.0


def is_spare(floating_ip: Obj, port_id: str | None = None) -> bool:
    """A description, a tag or a DNS name says that someone keeps it for a purpose."""
    return is_unused(floating_ip) and set(floating_ip.get("tags") or ()) <= {f"{_TAG}{port_id}"}


@contextlib.contextmanager
def reservation(kind: Kind, operation: Operation, spare: Obj, port_id: str) -> Iterator[Obj | None]:
    """The floating IP as it is now, or None if it is another's. Among rivals the lowest tag stays, so that one wins."""
    tag = f"{_TAG}{port_id}"
    _write_tag(kind, operation, spare, "PUT", tag)
    try:
        wait = Wait(operation.deadline, "another run to choose its floating IP")
        while (current := kind.get(operation, spare)) and is_unused(current) and not is_spare(current, port_id):
            if wait.elapsed > _RIVAL_SECONDS or not all(one.startswith(_TAG) and one >= tag for one in current["tags"]):
                break
            wait.pause("reserved")
        yield current if current and is_spare(current, port_id) else None
    finally:
        _write_tag(kind, operation, spare, "DELETE", tag)


def is_unused(floating_ip: Obj) -> bool:
    return not any(map(floating_ip.get, ("port_id", "port_forwardings", "description", "dns_name")))


def _write_tag(kind: Kind, operation: Operation, floating_ip: Obj, method: str, tag: str) -> None:
    with suppress_status(404):  # the tag or the floating IP has gone already
        kind.call(operation, floating_ip, method, f"/tags/{tag}", None)
