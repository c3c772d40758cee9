"""When two security group rules are the same rule. `security_group` and `security_group_rule` share this."""

from __future__ import annotations

import re
from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.fields import Field, Integer, Labeller, Text
from ..._schema.options import Empty, Params
from ..._schema.reference_fields import OnDelete, Reference
from ..._schema.spellings import comparable
from ..._services import neutron, neutron_addresses
from ..._services.kind import Obj

_NAME_BY_NUMBER = {
    "0": "hopopt", "1": "icmp", "2": "igmp", "4": "ipip", "6": "tcp", "8": "egp", "17": "udp", "33": "dccp",
    "41": "ipv6-encap", "43": "ipv6-route", "44": "ipv6-frag", "46": "rsvp", "47": "gre", "50": "esp", "51": "ah",
    "58": "ipv6-icmp", "59": "ipv6-nonxt", "60": "ipv6-opts", "89": "ospf", "112": "vrrp", "113": "pgm",
    "132": "sctp", "136": "udplite",
}  # fmt: skip
_OTHER_NAMES = {"icmpv6": "ipv6-icmp", "ip": "hopopt"}
_WITH_PORTS = ("tcp", "udp", "sctp", "dccp", "udplite")
_ANYWHERE = ("0.0.0.0/0", "::/0")
_REMOTES = ("remote_ip_prefix", "remote_group", "remote_address_group")
PORTS = ("port_range_min", "port_range_max")


def _protocol(text: str) -> str:
    """As in openstack.cloud, 0 means any. Neutron's protocol number 0 is called hopopt."""
    text = text.strip().lower()
    if text in ("any", "all", "0", "-1"):
        return ""
    if text.isdecimal() and int(text) < 256:
        return _NAME_BY_NUMBER.get(str(int(text)), str(int(text)))
    return spellings.OneOf(*_NAME_BY_NUMBER.values())(_OTHER_NAMES.get(text, text))


class _Remote(Field):
    """A rule has one of three remote ends, and without any it is open to all. Beside it the others may be empty."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.null_is_empty = True
        self.instead_of_empty = "For all addresses, omit it or give remote_ip_prefix: 0.0.0.0/0 or ::/0."

    def meaning_of_empty(self, params: Params) -> Empty:
        has_an_end = any((params.get(name) or "").strip() for name in _REMOTES)
        return Empty.OMITTED if has_an_end else Empty.REFUSED


class _RemoteGroup(_Remote, Reference):
    pass


class _RemotePrefix(_Remote, Text):
    def key(self, value: Any) -> Any:
        return "" if (prefix := super().key(value)) in _ANYWHERE else prefix


class _EtherType(Text):
    def meaning_of_empty(self, params: Params) -> Empty:
        """Without a prefix to tell, a rule that was meant for IPv6 would open IPv4."""
        return Empty.OMITTED if (params.get("remote_ip_prefix") or "").strip() else Empty.REFUSED


def rule_fields(*, are_objects: bool = False, **options: Any) -> dict[str, Field]:
    """`are_objects`: the fields are a rule's own, and no parts of a group's list."""

    def part(wire: str) -> dict[str, Any]:
        return {**options, "wire": wire, "reads": lambda rule: canonical(rule)[wire]}

    ports: dict[str, Any] = {"minimum": -1, "maximum": 65535}
    return {
        "direction": Text(
            "V(ingress), the default, or V(egress).",
            spellings.OneOf("ingress", "egress"),
            on_empty=Empty.REFUSED,
            **part("direction"),
        ),
        "ether_type": _EtherType(
            "V(IPv4) or V(IPv6). The default follows from the remote prefix, or else is V(IPv4).",
            spellings.OneOf("IPv4", "IPv6"),
            aliases=["ethertype"],
            **part("ethertype"),
        ),
        "protocol": Text(
            "An IP protocol by name or number, such as V(tcp) or V(6). Omitted, V(any) or V(0) means any.",
            _protocol,
            on_empty=Empty.REFUSED,
            **part("protocol"),
        ),
        "port_range_min": Integer(
            "The first port, or the ICMP type. Omitted or V(-1) means any.", **ports, **part("port_range_min")
        ),
        "port_range_max": Integer(
            "The last port, or the ICMP code. Omitted or V(-1) means any.", **ports, **part("port_range_max")
        ),
        "remote_ip_prefix": _RemotePrefix(
            "The address or CIDR of the other end. Omitted means any.",
            spellings.prefix,
            **part("remote_ip_prefix"),
        ),
        "remote_group": _RemoteGroup(
            "The name or id of the security group at the other end.",
            neutron.SECURITY_GROUP,
            on_delete=OnDelete.CASCADE if are_objects else OnDelete.KEEP,
            **part("remote_group_id"),
        ),
        "remote_address_group": _RemoteGroup(
            "The name or id of the address group at the other end. The rule takes only its addresses of C(ether_type).",
            neutron_addresses.ADDRESS_GROUP,
            aliases=["remote_address_group_id"],
            on_delete=OnDelete.BLOCK if are_objects else OnDelete.KEEP,
            requires="security-groups-remote-address-group",
            **part("remote_address_group_id"),
        ),
    }


def canonical(rule: Obj) -> Obj:
    """The rule, typed or live, with every part present and None for "any"."""
    prefix = comparable(spellings.prefix, rule.get("remote_ip_prefix")) or None
    ethertype = rule.get("ethertype") or ("IPv6" if ":" in (prefix or "") else "IPv4")
    protocol = str(rule.get("protocol") or "").lower() or None
    protocol = protocol and _NAME_BY_NUMBER.get(protocol, _OTHER_NAMES.get(protocol, protocol))
    if protocol == "icmp" and ethertype == "IPv6":
        protocol = "ipv6-icmp"
    ports = tuple(None if rule.get(name) == -1 else rule.get(name) for name in PORTS)
    if ports == (1, 65535) and protocol in (*_WITH_PORTS, None):
        ports = (None, None)
    return {
        "direction": rule.get("direction") or "ingress",
        "ethertype": ethertype,
        "protocol": protocol,
        **dict(zip(PORTS, ports, strict=True)),
        "remote_ip_prefix": prefix,
        "remote_group_id": rule.get("remote_group_id"),
        "remote_address_group_id": rule.get("remote_address_group_id"),
    }


def meaning(rule: Obj) -> Obj:
    """Equal for two rules that Neutron would call duplicates."""
    parts = canonical(rule)
    prefix = None if parts["remote_ip_prefix"] in _ANYWHERE else parts["remote_ip_prefix"]
    return {**parts, "remote_ip_prefix": prefix}


def validated(rule: Obj) -> Obj:
    """Refuse here what Neutron would, which in a group's list would be after other rules were written."""
    rule = canonical(rule)
    low, high = (rule[name] for name in PORTS)
    prefix = rule["remote_ip_prefix"]
    if sum(map(bool, (prefix, rule["remote_group_id"], rule["remote_address_group_id"]))) > 1:
        problem = "takes only one of remote_ip_prefix, remote_group and remote_address_group"
    elif prefix and re.fullmatch(r"[\d.]+/\d+" if rule["ethertype"] == "IPv6" else r".*:.*/\d+", prefix):
        problem = f"with ether_type {rule['ethertype']} cannot have the remote_ip_prefix {prefix}"
    elif rule["protocol"] is None and (low, high) != (None, None):
        problem = "with ports needs a protocol"
    elif rule["protocol"] in _WITH_PORTS and (low, high) != (None, None) and not (low and high and low <= high):
        problem = "with ports needs both port_range_min and port_range_max, from 1 upwards and in that order"
    else:
        return rule
    raise Failure(f"A security group rule {problem}.")


def in_words(rule: Obj, label: Labeller = lambda _kind, object_id: object_id) -> str:
    rule = canonical(rule)
    ports = "-".join(dict.fromkeys(str(rule[name]) for name in PORTS if rule[name] is not None))
    remote = rule["remote_ip_prefix"]
    if rule["remote_group_id"]:
        remote = label(neutron.SECURITY_GROUP, rule["remote_group_id"])
    elif rule["remote_address_group_id"]:
        remote = f"address group {label(neutron_addresses.ADDRESS_GROUP, rule['remote_address_group_id'])}"
    way = "from" if rule["direction"] == "ingress" else "to"
    words = (rule["direction"], rule["ethertype"], rule["protocol"] or "any", ports, remote and f"{way} {remote}")
    return " ".join(filter(None, words))


def in_short(rule: Obj) -> str:
    """For a reviewer, who must not overlook that a rule is open to all."""
    parts = meaning(rule)
    way = "from" if parts["direction"] == "ingress" else "to"
    is_open = not (parts["remote_ip_prefix"] or parts["remote_group_id"] or parts["remote_address_group_id"])
    return in_words(parts).replace(" IPv4", "", 1) + (f" {way} anywhere" if is_open else "")
