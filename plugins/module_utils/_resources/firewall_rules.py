"""When two security group rules are the same rule. `security_group` and `security_group_rule` share this."""

from __future__ import annotations

from typing import Any

from .._cloud.errors import Failure
from .._reconcile import spellings
from .._reconcile.fields import Field, Integer, Text, comparable
from .._reconcile.reference_fields import Reference
from .._reconcile.unknown import is_unknown
from .._services import neutron
from .._services.kind import Obj

_NAME_BY_NUMBER = {
    "0": "hopopt", "1": "icmp", "2": "igmp", "4": "ipip", "6": "tcp", "8": "egp", "17": "udp", "33": "dccp",
    "41": "ipv6-encap", "43": "ipv6-route", "44": "ipv6-frag", "46": "rsvp", "47": "gre", "50": "esp", "51": "ah",
    "58": "ipv6-icmp", "59": "ipv6-nonxt", "60": "ipv6-opts", "89": "ospf", "112": "vrrp", "113": "pgm",
    "132": "sctp", "136": "udplite",
}  # fmt: skip
_OTHER_NAMES = {"icmpv6": "ipv6-icmp", "ip": "hopopt"}
_WITH_PORTS = ("tcp", "udp", "sctp", "dccp", "udplite")
_ANYWHERE = ("0.0.0.0/0", "::/0")
PORTS = ("port_range_min", "port_range_max")


def _protocol(text: str) -> str:
    """As in openstack.cloud, 0 means any. Neutron's protocol number 0 is called hopopt."""
    text = text.strip().lower()
    if text in ("any", "all", "0", "-1"):
        return ""
    if text.isdecimal() and int(text) < 256:
        return _NAME_BY_NUMBER.get(str(int(text)), str(int(text)))
    return spellings.one_of(*_NAME_BY_NUMBER.values())(_OTHER_NAMES.get(text, text))


def rule_fields(**options: Any) -> tuple[Field, ...]:
    return (
        Text("direction", spellings.one_of("ingress", "egress"), **options),
        Text("ether_type", spellings.one_of("IPv4", "IPv6"), wire="ethertype", aliases=["ethertype"], **options),
        Text("protocol", _protocol, **options),
        *(Integer(name, minimum=-1, maximum=65535, **options) for name in PORTS),
        Text("remote_ip_prefix", spellings.prefix, **options),
        Reference("remote_group", neutron.SECURITY_GROUP, **options),
    )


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
    }


def meaning(rule: Obj) -> Obj:
    """Equal for two rules that Neutron would call duplicates."""
    parts = canonical(rule)
    prefix = None if parts["remote_ip_prefix"] in _ANYWHERE else parts["remote_ip_prefix"]
    return {**parts, "remote_ip_prefix": prefix, "remote_address_group_id": rule.get("remote_address_group_id")}


def validated(rule: Obj) -> Obj:
    """Refuse here what Neutron would, which in a group's list would be after other rules were written."""
    rule = canonical(rule)
    low, high = (rule[name] for name in PORTS)
    prefix = rule["remote_ip_prefix"]
    if prefix and rule["remote_group_id"]:
        problem = "takes remote_ip_prefix or remote_group, not both"
    elif prefix and not is_unknown(prefix) and (":" in prefix) != (rule["ethertype"] == "IPv6"):
        problem = f"with ether_type {rule['ethertype']} cannot have the remote_ip_prefix {prefix}"
    elif rule["protocol"] is None and (low, high) != (None, None):
        problem = "with ports needs a protocol"
    elif rule["protocol"] in _WITH_PORTS and (low, high) != (None, None) and not (low and high and low <= high):
        problem = "with ports needs both port_range_min and port_range_max, from 1 upwards and in that order"
    else:
        return rule
    raise Failure(f"A security group rule {problem}.")


def in_words(rule: Obj, remote_group: str | None = None) -> str:
    rule = canonical(rule)
    ports = "-".join(dict.fromkeys(str(rule[name]) for name in PORTS if rule[name] is not None))
    remote = rule["remote_ip_prefix"] or remote_group or rule["remote_group_id"]
    way = "from" if rule["direction"] == "ingress" else "to"
    words = (rule["direction"], rule["ethertype"], rule["protocol"] or "any", ports, remote and f"{way} {remote}")
    return " ".join(filter(None, words))
