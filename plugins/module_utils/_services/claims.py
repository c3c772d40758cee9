"""What objects hold, provide and rely on, as values that can be compared. `apply` orders its changes by them."""

from __future__ import annotations

import contextlib
import ipaddress
from collections.abc import Hashable
from typing import NamedTuple


class Claim(NamedTuple):
    """Two claims meet if they have the same `what` and `scope`, and their spans overlap."""

    what: str  # in words, such as "address"
    scope: Hashable
    span: tuple[int, int] = (0, 0)  # the first and last of a range of addresses or port numbers
    holder: str = ""  # so that passing something from one holder to another both frees and takes it
    is_exclusive: bool = True  # False: two may have it for a moment, as with most names

    def overlaps(self, other: Claim) -> bool:
        return self.span[0] <= other.span[1] and other.span[0] <= self.span[1]


def address_claim(network_id: str | None, address: str | None) -> Claim:
    return Claim("address", (network_id, address))


def destination_claim(address: str) -> Claim:
    """An address that something sends traffic to, in whichever network."""
    with contextlib.suppress(ValueError):
        address = str(ipaddress.ip_address(address))
    return Claim("destination", address)


def range_claims(scope: str | None, cidr: str) -> list[Claim]:
    """None for a range that the server has yet to choose."""
    try:
        block = ipaddress.ip_network(cidr)
    except ValueError:
        return []
    return [Claim("range of addresses", (scope, block.version), (int(block[0]), int(block[-1])))] if scope else []
