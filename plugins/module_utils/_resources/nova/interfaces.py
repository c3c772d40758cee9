"""A server's network interfaces. Neutron's ports are the truth about them: Nova's `addresses` lag behind."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from ..._cloud.errors import Failure, Unclear
from ..._schema import spellings
from ..._schema.container_fields import Items
from ..._schema.fallout import Affected, Fate, Subject
from ..._schema.fields import UNREPORTED, Field, Labeller, PredictedByItsStep, Text
from ..._schema.options import Control, Option, Params, is_blank
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import neutron, nova
from ..._services.kind import Obj, Visibility
from ..._store.unknown import UNKNOWN
from ..neutron import owned_floating_ips
from ..neutron.port import Port
from ..neutron.port_facts import ip_version, is_made_by_nova

ATTACHING_SECONDS = 10.0  # how long to look for an interface whose request got no clear answer
NONE: list[Obj] = []  # for an export, in which an empty list would count as omitted
MAC = "OS-EXT-IPS-MAC:mac_addr"


class _Exactly(list[Obj]):
    """Interfaces that leave room for no others."""


class _NetworkOfServer(Reference):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        """The server's own addresses tell the names of its networks, which saves a request."""
        macs = {address.get(MAC) for address in (live or {}).get("addresses", {}).get(wanted, ())}
        ports = (live or {}).get(nova.PORTS, ())
        found = {port["network_id"] for port in ports if port["mac_address"] in macs or port["network_id"] == wanted}
        if len(found) != 1:
            return super().resolve(wanted, context, None)
        context.lookup.remember_meaning(self.to, wanted, *found)
        return found.pop()


class _PortOfServer(Reference):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        found = [port["id"] for port in (live or {}).get(nova.PORTS, ()) if wanted in (port["id"], port["name"])]
        if len(found) != 1:
            return super().resolve(wanted, context, None)
        context.lookup.remember_meaning(self.to, wanted, *found)
        return found[0]


class Network(_NetworkOfServer):
    """One network that the server must be on."""

    def read(self, obj: Obj) -> Any:
        return None

    def current(self, wanted: Any, obj: Obj) -> Any:
        return wanted if any(port["network_id"] == wanted for port in obj[nova.PORTS]) else None


PARTS: dict[str, Field] = {
    "port": _PortOfServer("The name or id of a port.", neutron.PORT, aliases=["port-id", "port-name", "port_id"]),
    "network": _NetworkOfServer(
        "The name or id of a network, on which Nova makes a port.",
        neutron.NETWORK,
        aliases=["net-id", "net-name", "net_id", "uuid", "name"],
    ),
    "fixed_ip": Text(
        "The address of that port.",
        spellings.ip_address,
        aliases=["v4-fixed-ip", "v6-fixed-ip", "fixed_ip_v4", "fixed_ip_v6"],
    ),
    "tag": Text("A tag that the guest sees in its metadata. It is sent when the interface is attached."),
}


class Nics(PredictedByItsStep, Items):
    def type_spec(self) -> Params:
        return {"type": "list", "elements": "raw"}

    def companions(self) -> Sequence[Option]:
        doc = (
            "Detach the interfaces that O(nics) or O(network) does not list. A port that Nova made is deleted with "
            "that. It does nothing if both are omitted or empty."
        )
        return [Control(doc, name="purge_nics")]

    def is_given(self, params: Params) -> bool:
        return bool(self._typed(params))

    def take(self, params: Params) -> Any:
        typed = self._typed(params)
        entries = [] if typed == ["none"] else _entries(typed)
        return (_Exactly if params.get("purge_nics") else list)(map(self.parse_item, entries))

    def parse_item(self, typed: Params) -> Obj:
        names = {key: part.name for part in self.parts() for key in (part.name, *part.aliases)}
        if unknown := sorted(map(str, typed.keys() - names.keys())):
            raise Failure(f'Invalid nics: an item has the key "{unknown[0]}", which is none of {", ".join(names)}.')
        given = [(names[key], str(value)) for key, value in typed.items() if value and not is_blank(value)]
        if len(set(given)) > len(dict(given)):
            raise Failure(f"Invalid nics: {spellings.quoted(typed)} gives two values for one thing.")
        item = self.parse_parts(dict(given))
        if ("port_id" in item) == ("network_id" in item) or {"port_id", "fixed_ip"} <= item.keys():
            raise Failure("Invalid nics: each item needs either a port, or a network and perhaps its fixed_ip.")
        return item

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return type(wanted)(
            {part.wire: part.resolve(item[part.wire], context, live) for part in self.parts() if part.wire in item}
            for item in wanted
        )

    def read(self, obj: Obj) -> Any:
        return [_interface(port, obj) for port in obj[nova.PORTS]] if nova.PORTS in obj else UNREPORTED

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        unpaired, paired, missing = list(current or ()), [], {}
        # The most exact items choose first, so that a plain network does not take the interface that they mean.
        for position, item in sorted(enumerate(wanted), key=lambda p: ("port_id" not in p[1], "fixed_ip" not in p[1])):
            if found := next((live for live in unpaired if _satisfies(live, item)), None):
                unpaired.remove(found)
                paired.append(found)
            else:
                missing[position] = item
        kept = [item for item in current or () if item in paired or not isinstance(wanted, _Exactly)]
        return [*kept, *(missing[position] for position in sorted(missing))]

    def key(self, value: Any) -> Any:
        return Counter((item.get(nova.ITS_PORT, {}).get("id"), self.item_key(item)) for item in value or ())

    def show(self, value: Any, label: Labeller) -> Any:
        return ["none"] if value is NONE else [self.show_parts(item, label) for item in value or ()]

    def _typed(self, params: Params) -> list[Any]:
        if params.get("purge_nics") and params.get("network") and not is_blank(params["network"]):
            return [{"network": params["network"]}]
        return [] if is_blank(params.get(self.name)) else params.get(self.name) or []


def _entries(typed: list[Any]) -> list[Params]:
    """In text such as "net-name=a,tag=x,port-id=b", each network or port begins another interface.

    Ansible cuts such text at its commas, unless it is an item of a list.
    """
    entries: list[Params] = []
    for entry in typed:
        if isinstance(entry, dict):
            entries.append(dict(entry))
            continue
        for pair in str(entry).split(","):
            key, equals, value = (part.strip() for part in pair.partition("="))
            if not equals:
                raise Failure(f'Invalid nics: {spellings.quoted(entry)} is no dictionary, nor like "net-name=NAME".')
            if not entries or key not in ("tag", "fixed_ip", *PARTS["fixed_ip"].aliases):
                entries.append({})
            entries[-1][key] = value
    return entries


def _interface(port: Obj, server: Obj) -> Obj:
    if not is_made_by_nova(port, server):
        return {"port_id": port["id"], nova.ITS_PORT: port}
    address = next((item["ip_address"] for item in port["fixed_ips"]), None)
    return {"network_id": port["network_id"], **({"fixed_ip": address} if address else {}), nova.ITS_PORT: port}


def _satisfies(live: Obj, item: Obj) -> bool:
    if not (port := live.get(nova.ITS_PORT)):
        return False
    if "port_id" in item:
        return bool(port["id"] == item["port_id"])
    addresses = [None, *(address["ip_address"] for address in port["fixed_ips"])]
    return port["network_id"] == item["network_id"] and item.get("fixed_ip") in addresses


def secured_ports(server: Obj) -> list[Obj]:
    return [port for port in server.get(nova.PORTS, ()) if port.get("port_security_enabled", True)]


def ports_of(resource: Resource, server: Obj) -> list[Obj]:
    ports = resource.store.list_all(neutron.PORT, {"device_id": server["id"]}, Visibility.VISIBLE)
    for port in ports:
        resource.lookup.remember(neutron.PORT, port)
    return in_guest_order(server, ports)


def in_guest_order(server: Obj, ports: list[Obj]) -> list[Obj]:
    """As far as Nova shows that."""
    macs = [address.get(MAC) for addresses in server["addresses"].values() for address in addresses]
    return sorted(ports, key=lambda port: macs.index(port["mac_address"]) if port["mac_address"] in macs else len(macs))


def addresses_of(resource: Resource, server: Obj) -> Obj:
    """What Nova shows once it has caught up with the server's ports and floating IPs."""
    shown = {address.get(MAC): name for name, addresses in server["addresses"].items() for address in addresses}
    result: Obj = {}
    for port in server[nova.PORTS]:
        if nova.IPS in server:
            floating = [ip["floating_ip_address"] for ip in server[nova.IPS] if ip["port_id"] == port["id"]]
        else:
            known = (one for one in server["addresses"].get(shown.get(port["mac_address"]), ()))
            floating = [
                a["addr"] for a in known if a.get(MAC) == port["mac_address"] and a["OS-EXT-IPS:type"] != "fixed"
            ]
        entries = [(item["ip_address"], "fixed", ip_version(resource.lookup, item)) for item in port["fixed_ips"]]
        entries = [*sorted(entries, key=lambda entry: entry[2]), *((address, "floating", 4) for address in floating)]
        for address, kind, version in entries:
            name = shown.get(port["mac_address"]) or resource.lookup.label(neutron.NETWORK, port["network_id"])
            entry = {"version": version, "addr": address, "OS-EXT-IPS:type": kind, MAC: port["mac_address"]}
            result.setdefault(name, []).append(entry)
    return result


def refuse_ports_in_use(resource: Resource, items: list[Obj]) -> None:
    ids = [item["port_id"] for item in items if "port_id" in item and nova.ITS_PORT not in item]
    for port in filter(None, (resource.lookup.by_id(neutron.PORT, port_id) for port_id in ids)):
        if port["device_id"]:
            raise Failure(f"The {neutron.PORT.describe(port)} is in use by device {port['device_id']}.")
        if ids.count(port["id"]) > 1:
            raise Failure(f"The option nics lists {neutron.PORT.describe(port)} twice.")


def chosen_by_nova(resource: Resource) -> list[Obj]:
    """A server whose task gives no interface gets one on the only network that the project can use."""
    store = resource.store
    visible = store.list_all(neutron.NETWORK, {}, Visibility.VISIBLE)
    usable = [one for one in visible if one.get("shared") or not store.is_foreign(neutron.NETWORK, one)]
    return [{"network_id": usable[0]["id"]}] if len(usable) == 1 else []


def boot_request(item: Obj) -> Obj:
    names = {"network_id": "uuid", "port_id": "port", "fixed_ip": "fixed_ip", "tag": "tag"}
    return {names[key]: value for key, value in item.items() if key in names}


def attach(resource: Resource, server: Obj, item: Obj) -> None:
    store, names = resource.store, {"network_id": "net_id", "port_id": "port_id", "tag": "tag"}
    request = {names[key]: value for key, value in item.items() if key in names}
    if "fixed_ip" in item:
        request["fixed_ips"] = [{"ip_address": item["fixed_ip"]}]
    count = len(ports_of(resource, server))
    try:
        store.call(nova.SERVER, server, "POST", "/os-interface", {"interfaceAttachment": request})
    except Unclear as error:  # a second request could make a second port
        wait = store.wait("the interface to appear")
        while len(ports_of(resource, server)) <= count:
            if wait.elapsed > ATTACHING_SECONDS:
                raise Failure(
                    f"Could not attach an interface to {nova.SERVER.describe(server)}: {error} It may yet appear, so "
                    "the request was not repeated. A rerun is safe once Nova has caught up."
                ) from error
            wait.pause("not there")
    expect_attached(resource, server, lambda: [item], None)


def expect_attached(resource: Resource, server: Obj, items: Callable[[], list[Obj]], groups: list[str] | None) -> None:
    """Tell a dry run of the ports that Nova makes or takes for these interfaces."""
    device = {"device_id": server["id"], "device_owner": f"compute:{UNKNOWN}"}

    def predict(item: Obj) -> tuple[Obj | None, Obj]:
        if "port_id" in item:
            return resource.lookup.by_id(neutron.PORT, item["port_id"]), device
        ports, port = resource.other(Port), {"name": "", "network_id": item["network_id"], **device}
        port = {**neutron.PORT.defaults, **ports.predict(port), **port, "project_id": resource.store.project_id}
        if "fixed_ip" in item:
            port["fixed_ips"] = [{"ip_address": item["fixed_ip"]}]
        if groups and port["port_security_enabled"]:
            port["security_groups"] = groups
        return None, {**ports.enrich(port), "status": "ACTIVE"}

    resource.store.expect_along(neutron.PORT, lambda: map(predict, items()))


def detach(resource: Resource, server: Obj, port: Obj) -> None:
    """Nova sets no task state for this, so only the port shows when it is done."""
    store = resource.store
    store.call(nova.SERVER, server, "DELETE", f"/os-interface/{port['id']}")
    expect_detached(resource, server, port)
    wait = store.wait(f"{neutron.PORT.describe(port)} to leave the server")
    while (store.get(neutron.PORT, port) or {}).get("device_id") == server["id"]:
        wait.pause("attached")


def fallout(server: Obj) -> list[Affected]:
    """Nova deletes the ports that it has made, and lets go of the others."""
    whole = nova.SERVER.key(server["id"])
    return [
        Affected(neutron.PORT, port, Fate.DELETED, part_of=whole)
        if is_made_by_nova(port, server)
        else Affected(neutron.PORT, port, Fate.RELEASED, neutron.UNBOUND)
        for port in server[nova.PORTS]
    ]


def subject_of(port: Obj) -> Subject:
    return Subject("port", ", ".join(item["ip_address"] for item in port["fixed_ips"]), port["id"])


def expect_detached(resource: Resource, server: Obj, port: Obj) -> None:
    if not is_made_by_nova(port, server):
        resource.store.expect(neutron.PORT, port, neutron.UNBOUND)
        return
    resource.store.expect_gone(neutron.PORT, port)
    resource.removed.append(subject_of(port))
    on_it = [ip for ip in server.get(nova.IPS, ()) if ip["port_id"] == port["id"]]
    for ip in resource.store.embedded(neutron.FLOATING_IP, on_it, {"port_id": port["id"]}):
        resource.store.expect(neutron.FLOATING_IP, ip, owned_floating_ips.DETACHED)
