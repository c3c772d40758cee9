"""What a server's replacement keeps, and why one is refused while the old server is still there."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import OMITTED, PARENTS_OWNER, NotReproducible, PredictedByItsStep, Setting
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import neutron, nova
from ..._services.kind import Obj
from ..._store.unknown import is_unknown
from ..neutron.port_facts import is_made_by_nova
from . import interfaces

_PORT_EXTRAS = ("allowed_address_pairs", "extra_dhcp_opts", "qos_policy_id", "description", "tags", "trunk_details")


def refusal(old: Obj, reason: str) -> Failure:
    return Failure(f"Cannot replace {nova.SERVER.describe(old)}: {reason}")


class NeverRan(NotReproducible, PredictedByItsStep, Setting):
    """Only a replacement helps a server whose first build has failed."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return "ACTIVE" if live and nova.has_never_run(live) else OMITTED

    def read(self, obj: Obj) -> Any:
        return obj["status"]


def scheduler_hints(old: Obj) -> Obj:
    """Nova stores each hint as a list, but takes some only as a single value. The group has an option of its own."""
    hints = old.get("scheduler_hints")
    return {
        key: values[0] if len(values) == 1 else values
        for key, values in (hints if isinstance(hints, dict) else {}).items()  # a planned server's are unknown
        if key != "group" and not key.startswith("_nova")
    }


def interface_tags(resource: Resource, old: Obj) -> dict[str, str]:
    """By the id of the port. Nova shows them from 2.70."""
    listed = resource.store.read(nova.SERVER, "/os-interface", of=old) if old[nova.PORTS] else {}
    return {one["port_id"]: one["tag"] for one in listed.get("interfaceAttachments", ()) if one.get("tag")}


def can_be_made_again(port: Obj) -> bool:
    """Whether Nova would make such a port from a network and an address."""
    return (
        len(port["fixed_ips"]) <= 1
        and not any(port.get(key) for key in _PORT_EXTRAS)
        and port.get("admin_state_up") is not False
    )


def refuse_wider_groups(old: Obj, *, are_stated: bool) -> None:
    """The user's own ports keep their groups."""
    if not any(is_made_by_nova(port, old) for port in interfaces.secured_ports(old)):
        return
    sets = {frozenset(port["security_groups"]) for port in interfaces.secured_ports(old)}
    if len(sets) > 1:
        raise refusal(old, "its ports have different security groups, and Nova would give each new port all of them.")
    if not (are_stated or all(sets)):
        raise refusal(old, 'it has no security group, and Nova would give the new one "default". Give security_groups.')


def refuse_lost_key(resource: Resource, old: Obj, name: str) -> None:
    """For a key pair that the task does not name. A name means one of the user who is logged in."""
    if old.get("user_id") != resource.store.login.user_id:
        raise refusal(old, f'its key pair "{name}" is another user\'s. Give key_name.')
    if not resource.lookup.by_id(nova.KEYPAIR, name):
        raise refusal(old, f'its key pair "{name}" no longer exists. Give key_name.')


def refuse_lost_group(resource: Resource, old: Obj) -> None:
    """A list of servers lacks their groups, and a cloud may forbid the list of groups."""
    for group in (resource.store.get(nova.SERVER, old) or {}).get("server_groups") or ():
        raise refusal(old, f"the new one would not be in server group {group}. Give that as the scheduler hint group.")


def refuse_unfit_flavor(resource: Resource, old: Obj, flavor: Obj, *, is_local: bool) -> None:
    if flavor.get(nova.IS_DISABLED):
        raise refusal(old, f'the flavor "{flavor["name"]}" is disabled.')
    if is_local and flavor["disk"] == 0 and "admin" not in _roles(resource):
        raise refusal(old, f'the flavor "{flavor["name"]}" has no disk, which by default takes the role admin.')


def refuse_unfit_interface(resource: Resource, old: Obj, item: Obj) -> None:
    """Nova would accept most of these, and fail the build."""
    network, roles = resource.lookup.by_id(neutron.NETWORK, item["network_id"]), _roles(resource)
    if network is None:
        raise refusal(old, f"the project can no longer use its network {item['network_id']}.")
    named, is_secured = neutron.NETWORK.describe(network), network.get("port_security_enabled", True)
    if network.get("router:external") is True and not network.get("shared") and "admin" not in roles:
        raise refusal(old, f"an interface on the external {named} takes the role admin by default.")
    if is_secured is True and network.get("subnets") == []:
        raise refusal(old, f"the {named} has no subnet.")
    is_a_guest = resource.store.is_foreign(neutron.NETWORK, network) and not roles & set(PARENTS_OWNER.any_of)
    if "fixed_ip" in item and is_a_guest:
        raise refusal(
            old,
            f"the new one needs the address {item['fixed_ip']}, and by default only the project that owns the {named} "
            "may choose one there. If another address will do, delete the server first.",
        )
    if item.get(nova.ITS_PORT, {}).get("port_security_enabled", is_secured) != is_secured:
        raise refusal(
            old, f"the port security of {neutron.PORT.describe(item[nova.ITS_PORT])} is not that of its network."
        )


def _roles(resource: Resource) -> set[str]:
    """Those of the token that creates the server."""
    store = resource.store
    return set((store.login if is_unknown(store.project_id) else store.creating_login()).roles)
