"""What a port's reply leaves to be worked out: the version of an address, and whether Nova will delete the port."""

from __future__ import annotations

from ..._services import neutron
from ..._services.kind import Obj
from ..._store.lookup import Lookup
from ..._store.unknown import is_unknown


def ip_version(lookup: Lookup, fixed_ip: Obj) -> int:
    """An address that Neutron has yet to choose has the version of its subnet."""
    if is_unknown(fixed_ip["ip_address"]):
        subnet = lookup.by_id(neutron.SUBNET, fixed_ip["subnet_id"]) or {}
        return 6 if subnet.get("ip_version") == 6 else 4
    return 6 if ":" in fixed_ip["ip_address"] else 4


def may_be_ipv4(lookup: Lookup, fixed_ip: Obj, wanted: str | None) -> bool:
    """Whether it is an IPv4 address and, if one is wanted, is that one or may yet turn out to be."""
    address = fixed_ip["ip_address"]
    return ip_version(lookup, fixed_ip) == 4 and (wanted in (None, address) or is_unknown(address))


def is_made_by_nova(port: Obj, server: Obj) -> bool:
    """Nova does not tell. Its own have no name, and are not older than the server."""
    times = port.get("created_at"), server.get("created")
    return not port["name"] and (not all(times) or is_unknown(times[0]) or str(times[0]) >= str(times[1]))
