"""A Nova server."""

from __future__ import annotations

import contextlib
from typing import Any

from ..._cloud.errors import Failure, Refused, doing
from ..._schema import spellings
from ..._schema.container_fields import Dictionary, Tags
from ..._schema.fallout import Affected
from ..._schema.fields import UNREPORTED, Description, Field, Flag, Integer, Name, Setting, updates
from ..._schema.options import Empty, Option, Params, Switch, Values
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import Reference, Source
from ..._schema.resource import Resource
from ..._services import cinder, glance, neutron, nova
from ..._services.kind import Obj
from ..._store.unknown import UNKNOWN, known
from ..common import write_metadata
from ..neutron import owned_floating_ips
from ..neutron.addresses import refuse_unavailable
from ..neutron.novas_ports import is_made_by_nova
from . import disks, flavor_choice, interfaces, power
from . import floating_ips as floating
from . import server_fields as special
from . import server_firewall as firewall
from . import server_replacement as replacement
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
    novas = [port for port in interfaces.secured_ports(obj) if is_made_by_nova(port, obj)]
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
    addresses, and is refused for a server with volumes, floating IPs or ports of your own, or on a network where the
    login may not choose an address. It keeps scheduler hints where Nova shows them, from API version 2.100.

    Some clouds keep a deleted server for a while, so that it can be restored. O(state=absent) leaves it so, and its
    ports and volumes stay with it, which a dry run cannot foresee. A replacement and a set delete it for good.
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
    flavor_ram = flavor_choice.FlavorRam(
        "The least RAM in MB. A new server gets the smallest such flavor that can boot its image. One that has less is "
        "resized, but only with O(allow_restart).",
        wire="_flavor_ram",
    )
    flavor_include = Switch(
        "When O(flavor_ram) chooses a flavor, text that its name must contain.", type="str", on_empty=Empty.OMITTED
    )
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
    terminate_volume = disks.TerminateVolume(
        "Whether the boot volume is deleted with the server. For a new server, by default not. A change needs Nova API "
        "version 2.85. With O(state=absent), V(false) saves the volume, and V(true) deletes none that was to stay.",
        wire="_terminates_volume",
        false_saves_data=True,
    )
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
        "Data for the guest, such as a cloud-config, not in Base64. A dictionary or a list is sent as JSON, and "
        "C(!!binary) as its bytes. It is in no diff, plan, log or result.",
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
    security_groups = firewall.SecurityGroups(
        "The security groups, by name or id, that its ports have together, including ports of your own. A group that "
        "is not listed leaves each port. One that no port has joins each port with port security. A port that has only "
        "the group C(default) gets the whole list in its place. If one of a new server's networks lacks port "
        "security, the groups are set as soon as it is built.",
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
        "description, tag, DNS name or port forwarding.",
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
    _interface_tags: dict[str, str] | None = None  # of the server that is replaced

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

    def candidates(self, parents: Obj) -> list[Obj]:
        name = self.typed_name
        if self.is_absent and name and name == name.strip() and not self.task.set_name:
            return self.store.list_all(self.kind, {"name": name}, parameters=nova.PROBABLY_GONE)
        return super().candidates(parents)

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
        # A replacement, and the later steps of a set, count on the addresses and volumes being free.
        obj[nova.FOR_GOOD] = not self.is_absent or self.task.set_name is not None
        if (terminates := self.wanted.get(self.terminate_volume)) is not None:
            obj[self.terminate_volume.wire] = disks.boot_volume_goes(self, obj, expected=terminates)
        obj = self._with_ports(obj)
        if self.security_groups in self.wanted and not self.is_absent:
            obj = firewall.with_ports_to_be(self, obj, self.nics)
            obj["_unlisted_default_group"] = self.security_groups.unlisted_default(self, obj)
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
            special.refuse_unknown_zone(self, zone)
        flavor, image = self._flavor_for(plan), self._whole_image_for(plan)
        if not flavor_choice.holds(flavor, image, is_local=self._is_local(plan)):
            raise Failure(f'The flavor "{flavor["name"]}" is too small for {glance.IMAGE.describe(image)}.')

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        values, old = plan.values, plan.replaces or {}
        flavor, mappings, items = self._flavor_for(plan), self._mappings(plan), self._interfaces_for(plan)
        hints = dict(values.get(self.scheduler_hints, replacement.scheduler_hints(old)))
        if group := values.get(self.server_group):
            hints.setdefault("group", group)
        boot = {
            "flavorRef": flavor["id"],
            "imageRef": self._is_local(plan) and self._image_for(plan),
            "block_device_mapping_v2": mappings,
            "networks": list(map(interfaces.boot_request, items)) or ("none" if old or self.nics in values else "auto"),
            "security_groups": [{"name": group} for group in self._groups_at_boot(plan)],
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
        derived = special.derived_hostname(obj["name"])
        predicted: Obj = {HOSTNAME: derived} if derived else {}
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
        items = self._expected_interfaces(plan) if store.is_only_planning else self._interfaces_for(plan)
        groups, sent = values.get(self.security_groups), self._groups_at_boot(plan)
        if groups is not None and (not sent or any(firewall.has_other_groups(self, one, groups) for one in items)):
            self.waits = True  # the ports get their groups only after the build
        for item in items:
            interfaces.expect_attached(self, obj, item, sent)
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
            *(neutron.PORT.describe(one) for one in whole["_ports"] if not replacement.can_be_made_again(one, whole)),
            *(f"the floating IP {ip['floating_ip_address']}" for ip in whole["_floating_ips"]),
        ]

    def fallout(self, live: Obj) -> list[Affected]:
        whole = live if "_floating_ips" in live else self._with_floating_ips(live)
        return [
            *owned_floating_ips.fallout(self, whole, whole["_floating_ips"], self._allocated_ips(whole)),
            *interfaces.fallout(whole),
            *disks.fallout(self, disks.with_boot_volume_kept(self, whole) if self._saves_volume(whole) else whole),
        ]

    def delete(self, live: Obj) -> None:
        power.refuse_if_locked(live, "delete")
        if self._saves_volume(live):
            disks.require_changeable_fate(self, live)
            disks.set_fate_of_boot_volume(self, live, goes=False)
            live = disks.with_boot_volume_kept(self, live)
        elif self.wanted.get(self.terminate_volume) and self.terminate_volume.read(live) is False:
            self.warn(f"The boot volume of {self.kind.describe(live)} stays, as the server was set to keep it.")
        volumes = disks.going_with(self, live)
        owned_floating_ips.release(self, self._allocated_ips(live))
        super().delete(live)
        is_settled = live[nova.FOR_GOOD] or self.store.is_only_planning or not (live["_ports"] or live[nova.VOLUMES])
        if not is_settled and nova.SERVER.is_soft_deleted(self.store.operation, live):
            self.warn(
                f"Nova keeps {self.kind.describe(live)} for a while, so that it can be restored. Its ports and volumes "
                f"stay with it until then. To free them now, run: openstack server delete --force {live['id']}"
            )
            return
        disks.expect_released(self, live, volumes)
        for port in live["_ports"]:
            interfaces.expect_detached(self, live, port)

    def results(self, obj: Obj) -> Params:
        if "_floating_ips" in obj or ("_ports" in obj and self.store.operation.written):
            obj = {**obj, "addresses": interfaces.addresses_of(self, obj)}
        return super().results(obj)

    @updates(flavor, flavor_ram)
    def _resize(self, live: Obj, changes: list[Change]) -> Obj | None:
        store, live = self.store, self._made_changeable(live)
        if live["status"] != "VERIFY_RESIZE":
            flavor = self._flavor_after(changes[0], live)
            power.act(store, live, {"resize": {"flavorRef": flavor["id"]}})
            store.expect(self.kind, live, {"flavor": special.flavor_copy(flavor)})
            live = store.await_outcome(self.kind, live, is_current=False)
        if live["status"] == "VERIFY_RESIZE":
            power.confirm_resize(store, live, "ACTIVE" if self.power_state.read(live) == "running" else "SHUTOFF")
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
            self.security_groups.attach_with_groups(self, live, item)
        for item in (item for item in before if item not in after):
            interfaces.detach(self, live, item["_port"])

    @updates(network)
    def _join(self, live: Obj, changes: list[Change]) -> None:
        self.security_groups.attach_with_groups(self, self._made_changeable(live), {"network_id": changes[0].after})

    @updates(security_groups)
    def _set_groups(self, live: Obj, changes: list[Change]) -> None:
        firewall.write(self, live, changes[0].after)

    @updates(terminate_volume)
    def _set_fate_of_boot_volume(self, live: Obj, changes: list[Change]) -> None:
        disks.set_fate_of_boot_volume(self, live, goes=changes[0].after)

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

    def _saves_volume(self, live: Obj) -> bool:
        return self.wanted.get(self.terminate_volume) is False and bool(self.terminate_volume.read(live))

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

    def _check_creation(self, plan: Plan) -> None:
        values = plan.values
        if plan.replaces:
            power.refuse_if_locked(plan.replaces, "replace")
            if self.userdata not in values:
                lack = 'Nova does not show its user data, which the new one would lack. Give userdata, or userdata: ""'
                raise replacement.refusal(plan.replaces, f"{lack} for none.")
        if not (values.get(self.boot_volume) or self._image_for(plan)):
            raise Failure("To create the server, give image or boot_volume.")
        if values.get(self.boot_from_volume) and not values.get(self.volume_size):
            raise Failure("The option boot_from_volume needs volume_size.")
        if values.get(self.volume_size) and self._is_local(plan) and self.boot_from_volume not in values:
            raise Failure("The option volume_size needs boot_from_volume: true, or false for a disk on the host.")
        if (volume := self.given(self.boot_volume)) and volume["bootable"] is False:
            raise Failure(f"The {cinder.VOLUME.describe(volume)} is not bootable.")
        if values.get(self.security_groups):
            firewall.refuse_if_none_applies(self, self._expected_interfaces(plan))
        if plan.replaces:
            self._check_replacement(plan, plan.replaces)

    def _check_replacement(self, plan: Plan, old: Obj) -> None:
        """What is carried over from the old server has not been looked up, as the task's own values have."""
        values = plan.values
        replacement.refuse_wider_groups(old, are_stated=self.security_groups in self.wanted)
        replacement.refuse_unfit_flavor(self, old, self._flavor_for(plan), is_local=self._is_local(plan))
        if values.get(self.key_name) and self.key_name not in self.wanted:
            replacement.refuse_lost_key(self, old, values[self.key_name])
        if self.server_group not in values and "group" not in values.get(self.scheduler_hints, {}):
            replacement.refuse_lost_group(self, old)
        for item in (item for item in self._interfaces_for(plan) if "network_id" in item):
            replacement.refuse_unfit_interface(self, old, item)
        if image := self._whole_image_for(plan):
            self.store.await_ready(glance.IMAGE, image)

    def _check_update(self, plan: Plan, live: Obj) -> None:
        resize, status = plan.change_of(self.flavor) or plan.change_of(self.flavor_ram), live["status"]
        if resize and not self.wanted[special.ALLOW_RESTART]:
            raise Failure(
                f'The {self.kind.describe(live)} cannot change {resize.field.name} from "{resize.before}" to '
                f'"{resize.after}" without a restart. Set allow_restart: true to resize it.'
            )
        if plan.change_of(self.terminate_volume):
            disks.require_changeable_fate(self, live)
            if plan.after(self.is_locked):
                power.refuse_if_locked(live, "change terminate_volume of")
        confirms = resize and live["_confirms"] and resize.field.agrees(resize.after, {**live, "_confirms": False})
        if resize and not confirms and live["image"]:
            old, new = live["flavor"]["disk"], self._flavor_after(resize, live)["disk"]
            if new < old:
                raise Failure(f"The disk of {self.kind.describe(live)} cannot shrink from {old} to {new} GB.")
        plugged, at_rest = ("ACTIVE", "SHUTOFF", "PAUSED"), (*power.ON_A_HOST, *power.SHELVED)
        allowed: dict[Field, tuple[str, ...]] = {
            self.flavor: ("ACTIVE", "SHUTOFF"),
            self.flavor_ram: ("ACTIVE", "SHUTOFF"),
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

    def _with_ports(self, obj: Obj) -> Obj:
        needs_floating_ips = self._has_new_floating_ip or self._gives(self.floating_ips, self.floating_ip_pools)
        if "_ports" in obj and self.store.is_only_planning:  # it comes from a dry run's notes
            obj = self._with_floating_ips(obj)
            return {**obj, "addresses": interfaces.addresses_of(self, obj)}
        if needs_floating_ips or self.is_absent:
            return self._with_floating_ips(obj)
        if self.allow_replace or self._gives(self.nics, self.network, self.security_groups):
            obj["_ports"] = interfaces.ports_of(self, obj)
        return obj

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

    def _flavor_for(self, plan: Plan) -> Obj:
        if not (self.flavor in plan.values or self.flavor_ram in plan.values):
            raise Failure("To create the server, give flavor or flavor_ram.")
        if self.flavor_ram not in plan.values:
            return self.flavor.find(self.wanted.get(self.flavor) or plan.values[self.flavor], self)
        ram, text = plan.values[self.flavor_ram], self.wanted.get(self.flavor_include, "")
        return flavor_choice.smallest(self, ram, text, self._whole_image_for(plan), 1 if self._is_local(plan) else 0)

    def _flavor_after(self, resize: Change, live: Obj) -> Obj:
        if resize.field is self.flavor:
            return self.flavor.find(resize.after, self)
        least_disk = max(live["flavor"]["disk"], 1) if live["image"] else 0
        return flavor_choice.smallest(self, resize.after, self.wanted.get(self.flavor_include, ""), {}, least_disk)

    def _is_local(self, plan: Plan) -> bool:
        return not (plan.values.get(self.boot_volume) or plan.values.get(self.boot_from_volume))

    def _whole_image_for(self, plan: Plan) -> Obj:
        image_id = self._image_for(plan)
        return (self.lookup.by_id(glance.IMAGE, image_id) if image_id else None) or {}

    def _image_for(self, plan: Plan) -> str | None:
        if (stated := plan.values.get(self.image)) or not plan.replaces or plan.values.get(self.boot_volume):
            return stated
        old = plan.replaces["_image"]
        return old if old and self.lookup.by_id(glance.IMAGE, old) else None

    def _interfaces_for(self, plan: Plan) -> list[Obj]:
        items, network_id = plan.values.get(self.nics, []), plan.values.get(self.network)
        if plan.replaces:
            if self._interface_tags is None:
                self._interface_tags = replacement.interface_tags(self, plan.replaces)
            tags = (self._interface_tags.get(item.get("_port", {}).get("id")) for item in items)
            items = [{**item, "tag": tag} if tag else item for item, tag in zip(items, tags, strict=True)]
        is_missing = network_id and all(item.get("network_id") != network_id for item in items)
        return [*items, *([{"network_id": network_id}] if is_missing else [])]

    def _expected_interfaces(self, plan: Plan) -> list[Obj]:
        """With the one that Nova chooses if the task gives none."""
        if (items := self._interfaces_for(plan)) or plan.replaces or self.nics in plan.values:
            return items
        return interfaces.chosen_by_nova(self)

    def _groups_at_boot(self, plan: Plan) -> list[str]:
        groups = plan.values.get(self.security_groups)
        return groups if groups and firewall.can_be_sent_at_boot(self, self._interfaces_for(plan)) else []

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
