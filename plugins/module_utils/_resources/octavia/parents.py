"""The options by which the parts of a load balancer name their parents."""

from __future__ import annotations

from ..._schema.reference_fields import Narrowing, OnDelete, Parent
from ..._services import octavia


def balancer_of_the(parent: str) -> Narrowing:
    doc = f"The name or id of the {parent}'s load balancer, where {parent}s share a name."
    return Narrowing(doc, octavia.LOAD_BALANCER, wire="loadbalancer_id", aliases=["loadbalancer"])


def their_pool(within: Narrowing) -> Parent:
    return Parent(
        "The name or id of the pool.",
        octavia.POOL,
        aliases=["pool_id"],
        within=within,
        immutable=True,
        on_delete=OnDelete.CASCADE,
    )


def their_balancer(*, required_to_create: bool) -> Parent:
    return Parent(
        "The name or id of the load balancer.",
        octavia.LOAD_BALANCER,
        wire="loadbalancer_id",
        aliases=["loadbalancer"],
        required_to_create=required_to_create,
        immutable=True,
        on_delete=OnDelete.CASCADE_IF_ASKED,
    )
