"""A Nova server."""

from __future__ import annotations

import contextlib
import re
from typing import Any

from ..._cloud.errors import Failure, Refused, doing
from ..._cloud.waiting import Wait
from ..._schema import spellings
from ..._schema.container_fields import Dictionary, Tags
from ..._schema.fallout import Affected
from ..._schema.fields import UNREPORTED, Description, Field, Flag, Integer, Name, Setting, Text, updates
from ..._schema.options import Empty, Option, Params, Switch, Values
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import Reference, Source
from ..._schema.resource import Resource
from ..._services import cinder, glance, neutron, nova
from ..._services.kind import Obj, Visibility
from ..._store.unknown import UNKNOWN, known
from ..common import write_metadata
from ..neutron import owned_floating_ips
from ..neutron.addresses import refuse_unavailable
from . import disks, interfaces, power
from . import floating_ips as floating
from . import server_fields as special
from .server_outputs import HOSTNAME, SERVER_OUTPUTS, ZONE, planned_image


def _for_export(server: Server) -> list[Obj]:
    listed = [server.enrich(obj) for obj in server.store.list_all(server.kind, {})]
    ports = server.store.list_all(neutron.PORT, {}) if listed else []
    return [
        {
            **obj,
            "_ports": interfaces.in_guest_order(obj, [port for port in ports if port["device_id"] == obj["id"]]),
            "_boot_volume": disks.boot_volume_id(server, obj),
        }
        for obj in listed
    ]


def _as_a_task(server: Server, values: Values, obj: Obj) -> Values:
    """Floating IPs and attachments have tasks of their own, and so have the groups of the user's ports."""
    values = {server.nics: interfaces.NONE, **values, server.auto_ip: False}
    novas = [port for port in interfaces.secured_ports(obj) if interfaces.is_made_by_nova(port, obj)]
    groups = server.security_groups.portable(obj)
    values.pop(server.security_groups, None)
    if novas and groups is UNREPORTED:
        server.warn(f"The security groups of {server.kind.describe(obj)}, which differ between its ports.")
    elif novas:
        values[server.security_groups] = groups
    return values


class Server(Resource):
    """Manage a Nova server

    Creates, changes, stops, shelves and deletes a server. It never restarts, rebuilds or replaces one, and never
    detaches a port or a volume, unless the task says so. A server is ready when Nova has no task left for it, which is
    before its guest has booted.

    A replacement needs O(userdata), V("") for none, because Nova does not show the old one. It keeps the fixed
    addresses, and is refused for a server with volumes, floating IPs or ports of your own.
    """

    kind = nova.SERVER
    result_keys = ("server",)
    holds_data = True
    comes_after = (neutron.SUBNET, neutron.ROUTER, neutron.ROUTER_INTERFACE, neutron.TRUNK)
    outputs = SERVER_OUTPUTS
    export = Export(objects=_for_export, tidy=_as_a_task)
    info = Info(
        "servers",
        switches=[
            Switch("Accepted for the sake of C(openstack.cloud). The result is always the same.", name="detailed")
        ],
        name_aliases=["server"],
        name_patterns=True,
    )

    name = Name(required_to_create=True)
    description = Description()
    hostname = special.Hostname(
        "The host name that the guest is told. By default Nova derives it from the first O(name).",
        str.strip,
        wire=HOSTNAME,
        on_empty=Empty.OMITTED,
        requires="2.90",
    )
    flavor = special.Flavor(
        "The name or id of the flavor. Creation needs this or O(flavor_ram). Another one resizes the server and "
        "confirms that, but only with O(allow_restart). A stopped server stays stopped.",
        nova.FLAVOR,
        aliases=["flavor_id", "flavor_name"],
        wire="_flavor",
        stores="name",
        on_empty=Empty.OMITTED,
        requires="2.47",
    )
    flavor_ram = Integer("Take the flavor with the least RAM that has this many MB.", creation_only=True)
    flavor_include = Text("With O(flavor_ram), text that the flavor's name must contain.", creation_only=True)
    image = disks.Image(
        "The name or id of the image, or a pattern with C(*) that matches one. Creation needs this or O(boot_volume). "
        "To rebuild a server, use M(converge.openstack.server_action).",
        glance.IMAGE,
        aliases=["image_id", "image_name"],
        wire="_image",
    )
    boot_volume = Source(
        "The name or id of a volume to boot from.", cinder.VOLUME, aliases=["root_volume"], wire="_boot_volume"
    )
    boot_from_volume = Flag("Boot from a new volume of O(volume_size), made from O(image).", creation_only=True)
    volume_size = Integer("The size in GB of the volume for O(boot_from_volume).", creation_only=True)
    terminate_volume = Flag("Whether the boot volume is deleted with the server. By default not.", creation_only=True)
    key_name = Reference("The name of a key pair.", nova.KEYPAIR, aliases=["key_pair"], wire="key_name", immutable=True)
    availability_zone = special.Zone(
        "The availability zone.", str.strip, wire=ZONE, immutable=True, on_empty=Empty.OMITTED, typical_values=["nova"]
    )
    config_drive = special.ConfigDrive(
        "Whether the server must have a config drive. V(false) leaves that to the cloud.", immutable=True
    )
    server_group = Reference(
        "The name or id of a server group.", nova.SERVER_GROUP, wire="_server_group_id", immutable=True
    )
    scheduler_hints = Dictionary("Hints for Nova's scheduler.", wire="_scheduler_hints", creation_only=True)
    userdata = special.UserData(
        "Data for the guest, such as a cloud-config, as plain text. It is in no diff, plan, log or result.",
        aliases=["user_data"],
        wire="user_data",
        secret=True,
        creation_only=True,
        on_empty=Empty.CLEARS,
    )
    metadata = special.ServerMetadata(
        'Keys to set, as a dictionary or as text like V("a=1,b=2").', aliases=["meta"], on_empty=Empty.OMITTED
    )
    tags = Tags(spelling=special.server_tag, requires="2.52", most=50)
    nics = interfaces.Nics(
        "Interfaces that the server must have, each a dictionary or text like V(net-name=app). Missing ones are "
        "attached, and others stay unless O(purge_nics) is set. V(none) asks for no interface. Without this option "
        "and O(network), a new server gets the project's only network. The keys of an item are C(network) or C(port), "
        "C(fixed_ip) and C(tag), or openstack.cloud's spellings of them.",
        interfaces.PARTS,
        item_label="nic",
        on_empty=Empty.OMITTED,
    )
    network = interfaces.Network(
        "The name or id of a network that the server must be on. It is attached if it is missing.",
        neutron.NETWORK,
        wire="_network_id",
        on_empty=Empty.OMITTED,
    )
    security_groups = interfaces.SecurityGroups(
        "The exact set of security groups, by name or id, of each of its ports that has port security. That includes "
        "ports of your own.",
        to=neutron.SECURITY_GROUP,
        wire="_security_groups",
        on_empty=Empty.REFUSED,
    )
    volumes = disks.Volumes(
        "Volumes that must be attached, by name or id. Others stay: M(converge.openstack.server_volume) detaches.",
        to=cinder.VOLUME,
        wire="_volume_ids",
        on_empty=Empty.OMITTED,
    )
    auto_ip = Flag(
        "Whether a new server gets a floating IP, if a router leads from its network to an external one. By default "
        "it does, unless O(wait=false) or another option about floating IPs is given.",
        aliases=["auto_floating_ip", "public_ip"],
        creation_only=True,
    )
    floating_ips = floating.Addresses(
        "Floating IPs of the project that the server must have. Others stay, and none is taken from another port.",
        spellings.ip_address,
        wire="_floating_addresses",
        after_creation=True,
        on_empty=Empty.OMITTED,
    )
    floating_ip_pools = floating.Pools(
        "External networks, by name or id. A server without a floating IP gets one from the first that has any left.",
        to=neutron.NETWORK,
        wire="_floating_ip_pools",
        after_creation=True,
        on_empty=Empty.OMITTED,
    )
    reuse_ips = Switch(
        "Whether O(auto_ip) and O(floating_ip_pools) first try the project's free floating IPs that have no "
        "description, tag, DNS name or port forwarding. Servers of one run take turns. Set V(false) if several runs "
        "may do this at once.",
        default=True,
    )
    delete_ips = Switch("With O(state=absent), release the server's floating IPs too.", aliases=["delete_fip"])
    power_state = special.PowerState(
        "Whether the server runs. A paused or suspended one is woken for V(running) and V(stopped).",
        spellings.OneOf("running", "stopped", "shelved"),
        wire="status",
        on_empty=Empty.OMITTED,
        after_creation=True,
    )
    is_locked = Flag(
        "Whether it is locked. While it stays so, tasks refuse to delete it and to change more than its names, "
        "description, tags, security groups and floating IPs.",
        aliases=["locked"],
        wire="locked",
        after_creation=True,
    )
    further_options = (disks.IMAGE_EXCLUDE, special.ALLOW_RESTART)

    access_ipv4 = Setting(wire="accessIPv4")
    access_ipv6 = Setting(wire="accessIPv6")
    disk_config = Setting(wire="OS-DCF:diskConfig")
    trusted_image_certificates = Setting()

    exclusive = ((flavor, flavor_ram), (nics, network))

    _groups: list[Obj] | None = None
    _has_new_floating_ip = False

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if wanted.get(cls.boot_volume) and (wanted.get(cls.image) or wanted.get(cls.boot_from_volume)):
            raise Failure("The option boot_volume goes with neither image nor boot_from_volume.")
        if wanted.get(cls.floating_ips) and wanted.get(cls.floating_ip_pools):
            raise Failure("Give floating_ips or floating_ip_pools, not both.")
        if wanted.get(cls.server_group) and "group" in wanted.get(cls.scheduler_hints, {}):
            raise Failure("Give server_group or the scheduler hint group, not both.")
        # With purge_nics, the network has become the one item of nics.
        return {
            option: value for option, value in wanted.items() if option is not cls.network or cls.nics not in wanted
        }

    def enrich(self, obj: Obj) -> Obj:
        obj = {**obj, nova.VOLUMES: disks.attached(self, obj)}
        volume_ids, given_volume = self.volumes.read(obj), self.wanted.get(self.boot_volume)
        if "server_groups" not in obj and not self.store.is_foreign(self.kind, obj):  # lists leave it out
            obj["server_groups"] = [group["id"] for group in self._own_groups() if obj["id"] in group["members"]]
        obj["_server_group_id"] = next(iter(obj.get("server_groups") or ()), None)
        # A volume's own origin would cost a request, only for a warning.
        from_volume = self.wanted.get(self.image) if self.wanted.get(self.boot_from_volume) else None
        obj["_image"] = obj["image"]["id"] if obj["image"] else from_volume
        obj["_boot_volume"] = given_volume if given_volume in volume_ids else None
        obj["_confirms"] = obj["status"] == "VERIFY_RESIZE" and self.wanted.get(special.ALLOW_RESTART)
        needs_floating_ips = self._has_new_floating_ip or self._gives(self.floating_ips, self.floating_ip_pools)
        if "_ports" in obj and self.store.is_only_planning:  # it comes from a dry run's notes
            obj = self._with_floating_ips(obj)
            return {**obj, "addresses": interfaces.addresses_of(self, obj)}
        if needs_floating_ips or self.is_absent:
            return self._with_floating_ips(obj)
        if self.allow_replace or self._gives(self.nics, self.network, self.security_groups):
            obj["_ports"] = interfaces.ports_of(self, obj)
        return obj

    def check(self, plan: Plan) -> None:
        if plan.live:
            self._check_update(plan, plan.live)
        else:
            self._check_creation(plan)
        interfaces.refuse_ports_in_use(self, self._added(plan, self.nics))
        boot_volume = plan.values.get(self.boot_volume)
        disks.refuse_volumes_in_use(self, [*filter(None, [boot_volume]), *self._added(plan, self.volumes)])
        addresses = self._added(plan, self.floating_ips)
        for address in addresses:
            floating.free(self, address)
        is_attaching = plan.change_of(self.nics) or plan.change_of(self.network)
        needed = len(addresses) or bool(plan.values.get(self.floating_ip_pools))
        if needed and plan.live and not is_attaching and needed > len(floating.open_ends(self, plan.live)):
            raise Failure(f"The {self.kind.describe(plan.live)} has no IPv4 address left for another floating IP.")

    def foresee(self, plan: Plan) -> None:
        for item in self._added(plan, self.nics):
            if "fixed_ip" in item and "_port" not in item:
                refuse_unavailable(self, item["network_id"], [{"ip_address": item["fixed_ip"]}], None)
        if plan.live:
            return
        if zone := self.availability_zone.key(known(plan.values.get(self.availability_zone))):
            with doing("list availability zones"):
                zones = self.kind.request(self.store.operation, "GET", "/os-availability-zone")["availabilityZoneInfo"]
            if zone not in (names := [one["zoneName"] for one in zones]):
                raise Failure(f'Nova has no availability zone "{zone}", only {", ".join(names)}.')
        flavor, image_id = self._flavor_for(plan), self._image_for(plan)
        image = (image_id and self.lookup.by_id(glance.IMAGE, image_id)) or {}
        disk = 0 if plan.values.get(self.boot_from_volume) else flavor["disk"]
        if known(image.get("min_ram") or 0) > flavor["ram"] or 0 < disk < known(image.get("min_disk") or 0):
            raise Failure(f'The flavor "{flavor["name"]}" is too small for {glance.IMAGE.describe(image)}.')

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        values, old = plan.values, plan.replaces or {}
        flavor, mappings, items = self._flavor_for(plan), self._mappings(plan), self._interfaces_for(plan)
        old_hints = {key: value for key, value in (old.get("scheduler_hints") or {}).items() if key != "group"}
        hints = dict(values.get(self.scheduler_hints, old_hints))
        if group := values.get(self.server_group):
            hints["group"] = group
        is_local = not (values.get(self.boot_volume) or values.get(self.boot_from_volume))
        boot = {
            "flavorRef": flavor["id"],
            "imageRef": is_local and self._image_for(plan),
            "block_device_mapping_v2": mappings,
            "networks": list(map(interfaces.boot_request, items)) or ("none" if old or self.nics in values else "auto"),
            "security_groups": [{"name": group} for group in values.get(self.security_groups, ())],
            "availability_zone": values.get(self.availability_zone),
            "config_drive": values.get(self.config_drive),
            "hostname": values.get(self.hostname),
            "scheduler_hints": hints,
        }
        plain = (self.name, self.description, self.metadata, self.tags, self.key_name, self.userdata)
        sent = {field.wire for field in self.fields if field in plain or isinstance(field, Setting)}
        return {
            **{key: value for key, value in body.items() if key in sent and value},
            "_boot": {key: value for key, value in boot.items() if value},
        }

    def predict(self, obj: Obj) -> Obj:
        derived = re.sub(r"[^\w-]", "", re.sub(r"[ _.]", "-", obj["name"])).lower().strip("-")
        is_plain = derived and obj["name"].isascii() and len(obj["name"]) < 64 and "(" not in obj["name"]
        predicted: Obj = {HOSTNAME: derived} if is_plain else {}
        if (boot := obj.get("_boot")) is None or "id" in obj:
            return predicted
        group = boot.get("scheduler_hints", {}).get("group")
        return {
            **predicted,
            **power.in_status("ACTIVE"),
            "addresses": {},
            "_ports": [],
            "flavor": special.flavor_copy(self.lookup.by_id(nova.FLAVOR, boot["flavorRef"]) or {}),
            "image": planned_image(boot["imageRef"]) if "imageRef" in boot else "",
            "server_groups": [group] if group else [],
            "user_id": self.store.operation.login.user_id,
        }

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        store, values, self._groups = self.store, plan.values, None
        for port in (plan.replaces or {}).get("_ports", ()):
            interfaces.expect_detached(self, plan.replaces or {}, port)
        items = self._interfaces_for(plan)
        if store.is_only_planning and not (items or plan.replaces or self.nics in values):
            usable = [one for one in store.list_all(neutron.NETWORK, {}, Visibility.VISIBLE) if self._may_join(one)]
            items = [{"network_id": usable[0]["id"]}] if len(usable) == 1 else []
        for item in items:
            interfaces.expect_attached(self, obj, item, values.get(self.security_groups))
        disks.expect_attached(self, obj, self._mappings(plan))
        by_default = self.task.waits and not plan.replaces
        has_other_way = values.get(self.floating_ips) or values.get(self.floating_ip_pools)
        if has_other_way or not values.get(self.auto_ip, by_default):
            return obj if self.waits else store.get(self.kind, obj) or obj
        obj = store.await_ready(self.kind, obj)
        self._has_new_floating_ip = True
        with doing(f"give {self.kind.describe(obj)} a floating IP"):
            floating.provide_if_routed(self, self._with_floating_ips(obj), reuse=self.wanted[self.reuse_ips])
        return obj

    def users(self, live: Obj) -> list[str]:
        whole = live if "_floating_ips" in live else self._with_floating_ips(live)
        return [
            *(f"volume {volume_id}" for volume_id in self.volumes.read(whole)),
            *(neutron.PORT.describe(port) for port in whole["_ports"] if not self._can_be_made_again(port, whole)),
            *(f"the floating IP {ip['floating_ip_address']}" for ip in whole["_floating_ips"]),
        ]

    def fallout(self, live: Obj) -> list[Affected]:
        whole = live if "_floating_ips" in live else self._with_floating_ips(live)
        return [
            *owned_floating_ips.fallout(self, whole, whole["_floating_ips"], self._allocated_ips(whole)),
            *interfaces.fallout(whole),
            *disks.fallout(self, whole),
        ]

    def delete(self, live: Obj) -> None:
        power.refuse_if_locked(live, "delete")
        volumes = disks.going_with(self, live)
        owned_floating_ips.release(self, self._allocated_ips(live))
        super().delete(live)
        disks.expect_released(self, live, volumes)
        for port in live["_ports"]:
            interfaces.expect_detached(self, live, port)

    def results(self, obj: Obj) -> Params:
        if "_floating_ips" in obj or ("_ports" in obj and self.store.operation.written):
            obj = {**obj, "addresses": interfaces.addresses_of(self, obj)}
        return super().results(obj)

    @updates(flavor)
    def _resize(self, live: Obj, changes: list[Change]) -> Obj | None:
        store, live = self.store, self._made_changeable(live)
        if live["status"] != "VERIFY_RESIZE":
            flavor = self.flavor.find(changes[0].after, self)
            power.act(store, live, {"resize": {"flavorRef": flavor["id"]}})
            store.expect(self.kind, live, {"flavor": special.flavor_copy(flavor)})
            live = store.await_outcome(self.kind, live, is_current=False)
        if live["status"] == "VERIFY_RESIZE":
            self._confirm_resize(live)
        return store.get(self.kind, live)

    @updates(metadata)
    def _write_metadata(self, live: Obj, changes: list[Change]) -> None:
        write_metadata(self, self._made_changeable(live), changes)

    @updates(tags)
    def _write_tags(self, live: Obj, changes: list[Change]) -> None:
        self.store.call(self.kind, self._made_changeable(live), "PUT", "/tags", {"tags": changes[0].after})

    @updates(nics)
    def _change_interfaces(self, live: Obj, changes: list[Change]) -> None:
        """New ones come first, so that a refusal does not leave the server without any."""
        before, after = changes[0].before, changes[0].after
        self._made_changeable(live)
        for item in (item for item in after if item not in before):
            interfaces.attach(self, live, item)
        for item in (item for item in before if item not in after):
            interfaces.detach(self, live, item["_port"])

    @updates(network)
    def _join(self, live: Obj, changes: list[Change]) -> None:
        interfaces.attach(self, self._made_changeable(live), {"network_id": changes[0].after})

    @updates(security_groups)
    def _set_groups(self, live: Obj, changes: list[Change]) -> None:
        for port in interfaces.secured_ports(live):
            if set(port["security_groups"]) != set(changes[0].after):
                self.store.update(neutron.PORT, port, {"security_groups": changes[0].after})

    @updates(volumes)
    def _attach_volumes(self, live: Obj, changes: list[Change]) -> None:
        self._made_changeable(live)
        for volume_id in (one for one in changes[0].after if one not in changes[0].before):
            disks.attach(self, live, volume_id)

    @updates(floating_ips)
    def _attach_floating_ips(self, live: Obj, changes: list[Change]) -> None:
        for address in (one for one in changes[0].after if one not in changes[0].before):
            attached = floating.attach(self, live, floating.free(self, address))
            live = {**live, "_floating_ips": [*live["_floating_ips"], attached]}

    @updates(floating_ip_pools)
    def _take_from_a_pool(self, live: Obj, changes: list[Change]) -> None:
        for network_id in changes[0].after:
            try:
                return floating.provide(self, live, network_id, reuse=self.wanted[self.reuse_ips])
            except Refused as error:
                if error.status != 409 or network_id == changes[0].after[-1]:
                    raise
        return None

    @updates(power_state)
    def _set_power_state(self, live: Obj, changes: list[Change]) -> None:
        wanted, live = changes[0].after, self._made_changeable(live)
        if self.power_state.read(live) != wanted:
            action = {"running": "start", "stopped": "stop", "shelved": "shelve"}[wanted]
            power.act(self.store, live, power.TRANSITIONS[action].request)

    @updates(is_locked)
    def _set_lock(self, live: Obj, changes: list[Change]) -> None:
        power.set_lock(self.store, live, changes[0].after)

    def _made_changeable(self, live: Obj) -> Obj:
        """Unlocking and waking come before other changes, where the task asks for them. Their opposites come last."""
        if live.get("locked") and self.wanted.get(self.is_locked) is False:
            power.set_lock(self.store, live, False)
        if self._wakes(live):
            power.act(self.store, live, power.TRANSITIONS[power.WAKING[live["status"]]].request)
            live = self.store.await_outcome(self.kind, live, is_current=False)
        return live

    def _wakes(self, live: Obj) -> bool:
        return live["status"] in power.WAKING and self.wanted.get(self.power_state) in ("running", "stopped")

    def _confirm_resize(self, live: Obj) -> None:
        """The status lags behind the confirmation, with no task state to show it."""
        store = self.store
        try:
            power.act(store, live, {"confirmResize": None})
        except Refused as error:
            if error.status not in (400, 409):  # the cloud, or an interrupted run, may have confirmed it already
                raise
        store.expect(
            self.kind, live, power.in_status("ACTIVE" if self.power_state.read(live) == "running" else "SHUTOFF")
        )
        wait = Wait(store.operation.deadline, f"the resize of {self.kind.describe(live)} to be confirmed")
        while (store.get(self.kind, live) or {}).get("status") == "VERIFY_RESIZE":
            wait.pause("VERIFY_RESIZE")

    def _check_creation(self, plan: Plan) -> None:
        values, old = plan.values, plan.replaces
        if old:
            power.refuse_if_locked(old, "replace")
            if self.userdata not in values:
                raise Failure(
                    f"Cannot replace {self.kind.describe(old)}: Nova does not show its user data, which the new one "
                    'would lack. Give userdata, or userdata: "" for none.'
                )
        if not (self.flavor in values or self.flavor_ram in values):
            raise Failure("To create the server, give flavor or flavor_ram.")
        if not (values.get(self.boot_volume) or self._image_for(plan)):
            raise Failure("To create the server, give image or boot_volume.")
        if values.get(self.boot_from_volume) and not values.get(self.volume_size):
            raise Failure("The option boot_from_volume needs volume_size.")
        if values.get(self.volume_size) and not values.get(self.boot_from_volume):
            self.warn("The option volume_size does nothing without boot_from_volume: true.")
        if (volume := self.given(self.boot_volume)) and volume["bootable"] is False:
            raise Failure(f"The {cinder.VOLUME.describe(volume)} is not bootable.")

    def _check_update(self, plan: Plan, live: Obj) -> None:
        resize, status = plan.change_of(self.flavor), live["status"]
        if resize and not self.wanted[special.ALLOW_RESTART]:
            raise Failure(
                f'The {self.kind.describe(live)} cannot change flavor from "{resize.before}" to "{resize.after}" '
                "without a restart. Set allow_restart: true to resize it."
            )
        confirms = resize and live["_confirms"] and resize.after == self.flavor.read(live)
        if resize and not confirms and live["image"]:
            old, new = live["flavor"]["disk"], self.flavor.find(resize.after, self)["disk"]
            if new < old:
                raise Failure(f"The disk of {self.kind.describe(live)} cannot shrink from {old} to {new} GB.")
        plugged, at_rest = ("ACTIVE", "SHUTOFF", "PAUSED"), (*power.ON_A_HOST, *power.SHELVED)
        allowed: dict[Field, tuple[str, ...]] = {
            self.flavor: ("ACTIVE", "SHUTOFF"),
            self.metadata: power.ON_A_HOST,
            self.tags: power.ON_A_HOST,
            self.nics: plugged,
            self.network: plugged,
            self.volumes: (*plugged, *power.SHELVED),
            self.power_state: at_rest,
        }
        advice = " Set power_state: running or stopped to wake it first." if status in power.WAKING else ""
        for field in (field for field in allowed if plan.change_of(field)):
            what = f"change {field.name} of"
            if field is not self.tags and plan.after(self.is_locked):
                power.refuse_if_locked(live, what)
            if not (confirms or self._wakes(live)):
                power.refuse_in_status(live, status, allowed[field], what, advice)

    def _allocated_ips(self, live: Obj) -> list[Obj]:
        """The floating IPs that go with the server."""
        own = owned_floating_ips.going_with(self, live, live["_floating_ips"])
        asked = live["_floating_ips"] if self.is_absent and self.wanted[self.delete_ips] else []
        return list({ip["id"]: ip for ip in (*own, *asked)}.values())

    def _added(self, plan: Plan, field: Field) -> list[Any]:
        change = plan.change_of(field)
        return [item for item in change.after if item not in (change.before or ())] if change else []

    def _gives(self, *options: Option) -> bool:
        return any(option in self.wanted for option in options)

    def _with_floating_ips(self, obj: Obj) -> Obj:
        ports = interfaces.ports_of(self, obj)
        return {**obj, "_ports": ports, "_floating_ips": floating.of_ports(self, ports)}

    def _own_groups(self) -> list[Obj]:
        if self._groups is None:
            self._groups = []
            with contextlib.suppress(
                *(() if self.server_group in self.wanted else (Refused,))
            ):  # some clouds forbid it
                self._groups = self.store.list_all(nova.SERVER_GROUP, {})
        return self._groups

    def _may_join(self, network: Obj) -> bool:
        return bool(network.get("shared")) or not self.store.is_foreign(neutron.NETWORK, network)

    def _can_be_made_again(self, port: Obj, server: Obj) -> bool:
        """Whether Nova would make such a port from a network, an address and the server's security groups."""
        extras = ("allowed_address_pairs", "extra_dhcp_opts", "qos_policy_id", "description", "tags", "trunk_details")
        groups = {frozenset(one["security_groups"]) for one in interfaces.secured_ports(server)}
        return (
            interfaces.is_made_by_nova(port, server)
            and len(port["fixed_ips"]) <= 1
            and not any(port.get(key) for key in extras)
            and (self.security_groups in self.wanted or (len(groups) <= 1 and all(groups)))
        )

    def _flavor_for(self, plan: Plan) -> Obj:
        if self.flavor_ram not in plan.values:
            return self.flavor.find(self.wanted.get(self.flavor) or plan.values[self.flavor], self)
        ram, text = plan.values[self.flavor_ram], plan.values.get(self.flavor_include) or ""
        fitting = [one for one in self.store.list_all(nova.FLAVOR, {}) if one["ram"] >= ram and text in one["name"]]
        if not fitting:
            raise Failure(f"No flavor has at least {ram} MB of RAM" + (f' and "{text}" in its name.' if text else "."))
        flavor = min(fitting, key=lambda one: (one["ram"], one["vcpus"], one["disk"], one["name"]))
        self.lookup.remember(nova.FLAVOR, flavor)
        return flavor

    def _image_for(self, plan: Plan) -> str | None:
        if (stated := plan.values.get(self.image)) or not plan.replaces or plan.values.get(self.boot_volume):
            return stated
        old = plan.replaces["_image"]
        return old if old and self.lookup.by_id(glance.IMAGE, old) else None

    def _interfaces_for(self, plan: Plan) -> list[Obj]:
        items, network_id = plan.values.get(self.nics, []), plan.values.get(self.network)
        is_missing = network_id and all(item.get("network_id") != network_id for item in items)
        return [*items, *([{"network_id": network_id}] if is_missing else [])]

    def _mappings(self, plan: Plan) -> list[Obj]:
        values, image = plan.values, self._image_for(plan) or UNKNOWN
        fate = {"delete_on_termination": bool(values.get(self.terminate_volume))}
        boot_volume = values.get(self.boot_volume)
        others = [disks.mapping("volume", one, -1) for one in values.get(self.volumes, ()) if one != boot_volume]
        if boot_volume:
            return [disks.mapping("volume", boot_volume, 0, **fate), *others]
        if values.get(self.boot_from_volume):
            return [disks.mapping("image", image, 0, volume_size=values.get(self.volume_size), **fate), *others]
        local = disks.mapping("image", image, 0, destination_type="local", delete_on_termination=True)
        return [local, *others] if others else []
