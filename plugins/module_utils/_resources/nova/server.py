"""A Nova server."""

from __future__ import annotations

from collections.abc import Sequence

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Dictionary, Tags
from ..._schema.fields import Description, Flag, Impact, Integer, Name, Setting
from ..._schema.options import Control, Empty, Params, Values
from ..._schema.outputs import Output
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import Reference, Source
from ..._schema.resource import Machine
from ..._services import cinder, glance, neutron, nova
from ..._services.kind import Obj
from . import (
    disks,
    flavor_choice,
    interfaces,
    server_carrying,
    server_checks,
    server_creation,
    server_deletion,
    server_reading,
    server_rebuild,
)
from . import floating_ips as floating
from . import held_floating_ips as held
from . import server_fields as special
from . import server_firewall as firewall
from . import server_inheritance as heirs
from . import server_replacement as replacement
from . import server_staleness as staleness
from . import server_updates as steps
from .server_outputs import HOSTNAME, SERVER_OUTPUTS, ZONE


class Server(Machine):
    """Manage a Nova server

    Creates, changes, stops, shelves and deletes a server. It never restarts, rebuilds or replaces one, and never
    detaches a port or a volume, unless the task says so. A server is ready when Nova has no task left for it, which is
    before its guest has booted.

    A server with another image or other user data than its task is left alone and returned under RV(outdated), unless
    O(allow_rebuild) is set. Nova hides user data, so that is compared only if a set or a task with O(allow_rebuild) has
    recorded its digest in the server's metadata. An image that its provider has republished under the same name
    causes no rebuild. To take it, give its id.

    A replacement keeps the fixed addresses, the ports of your own, the volumes and the floating IPs, and scheduler
    hints from API version 2.100. It needs O(userdata), V({}) for none, unless the record says that there was none. It
    is refused on a network where the login may not choose an address. With O(allow_replace), a server whose first build
    has failed is made again.

    Some clouds keep a deleted server for a while, so that it can be restored. O(state=absent) leaves it so, and its
    ports and volumes stay with it, which a dry run cannot foresee. A replacement and a set delete it for good.
    """

    kind = nova.SERVER
    holds_data = True
    comes_after = (neutron.SUBNET, neutron.ROUTER, neutron.ROUTER_INTERFACE, neutron.TRUNK)
    takes_along = (neutron.PORT_FORWARDING,)
    outputs = SERVER_OUTPUTS
    further_results = (
        Output(
            "outdated",
            list,
            "Where it differs from the task and stays so. Each item has C(option), C(has) and C(wants), and the "
            "server's C(kind), C(name) and C(id).",
            returned="unless the input or the login is refused",
        ),
    )
    export = Export(objects=server_reading.for_export, tidy=server_reading.as_a_task)
    info = Info(
        "servers",
        switches=[
            Control("Accepted for the sake of C(openstack.cloud). The result is always the same.", name="detailed")
        ],
        name_aliases=["server"],
        name_patterns=True,
    )

    name = Name(required_to_create=True)
    status = replacement.NeverRan(wire="_status", immutable=True)
    inheritance = heirs.Unfinished(wire="_inheritance", update=heirs.finish, after_creation=True)
    record = staleness.RecordField(wire="_record", update=server_rebuild.write_record)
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
        impact=Impact.RESTART,
        update=steps.resize,
    )
    flavor_ram = flavor_choice.FlavorRam(
        "The least RAM in MB. A new server gets the smallest such flavor that can boot its image. One that has less is "
        "resized, but only with O(allow_restart).",
        wire="_flavor_ram",
        impact=Impact.RESTART,
        update=steps.resize,
    )
    flavor_include = Control(
        "When O(flavor_ram) chooses a flavor, text that its name must contain.", type="str", on_empty=Empty.OMITTED
    )
    image = disks.Image(
        "The name or id of the image, or a pattern with C(*) that matches one. Creation needs this or O(boot_volume). "
        "Another one rebuilds the server, but only with O(allow_rebuild).",
        glance.IMAGE,
        aliases=["image_id", "image_name"],
        wire="_image",
    )
    boot_volume = Source(
        "The name or id of a volume to boot from.", cinder.VOLUME, aliases=["root_volume"], wire="_boot_volume"
    )
    boot_from_volume = Flag("Boot from a new volume of O(volume_size), made from O(image).", creation_only=True)
    volume_size = Integer("The size in GB of the volume for O(boot_from_volume).", creation_only=True)
    volume_type = Reference(
        "The name or id of the type of that volume.",
        cinder.VOLUME_TYPE,
        wire="_volume_type",
        stores="name",
        creation_only=True,
        requires="2.67",
    )
    terminate_volume = disks.TerminateVolume(
        "Whether the boot volume is deleted with the server. For a new server, by default not. A change needs Nova API "
        "version 2.85. From that version, a O(boot_volume) gets it only once the new server runs, since Nova would "
        "delete it if the build fails. With O(state=absent), V(false) saves the volume, and V(true) deletes none "
        "that was to stay.",
        wire="_terminates_volume",
        update=steps.set_terminate_volume,
    )
    key_name = staleness.KeyName(
        "The name of a key pair. With O(allow_rebuild), another one rebuilds the server.",
        nova.KEYPAIR,
        aliases=["key_pair"],
        wire="key_name",
        immutable=True,
        instead_of_replacing="Or set allow_rebuild: true, which wipes only its root disk.",
    )
    availability_zone = special.Zone(
        "The availability zone.", str.strip, wire=ZONE, immutable=True, on_empty=Empty.OMITTED, typical_values=["nova"]
    )
    config_drive = special.ConfigDrive(
        "Whether the server must have a config drive. V(false) leaves that to the cloud.", immutable=True
    )
    server_group = Reference("The name or id of a server group.", nova.SERVER_GROUP, wire=nova.GROUP_ID, immutable=True)
    scheduler_hints = Dictionary("Hints for Nova's scheduler.", wire="_scheduler_hints", creation_only=True)
    userdata = special.UserData(
        "Data for the guest, such as a cloud-config, not in Base64. A dictionary or a list is sent as JSON, and "
        "C(!!binary) as its bytes. It is in no diff, plan, log or result. Other data rebuilds the server, but only "
        "with O(allow_rebuild). V({}) removes it, and empty text is refused where it would.",
        aliases=["user_data"],
        wire="user_data",
        secret=True,
        creation_only=True,
        on_empty=Empty.CLEARS,
    )
    metadata = special.ServerMetadata(
        'Keys to set, as a dictionary or as text like V("a=1,b=2").',
        aliases=["meta"],
        on_empty=Empty.OMITTED,
        update=steps.set_metadata,
    )
    tags = Tags(spelling=special.server_tag, requires="2.52", most=50, update=steps.set_tags)
    nics = interfaces.Nics(
        "Interfaces that the server must have, each a dictionary or text like V(net-name=app). Missing ones are "
        "attached, and others stay unless O(purge_nics) is set. V(none) asks for no interface. Without this option "
        "and O(network), a new server gets the project's only network. The keys of an item are C(network) or C(port), "
        "C(fixed_ip) and C(tag), or openstack.cloud's spellings of them.",
        interfaces.PARTS,
        item_label="nic",
        update=steps.change_interfaces,
        on_empty=Empty.OMITTED,
    )
    network = interfaces.Network(
        "The name or id of a network that the server must be on. It is attached if it is missing.",
        neutron.NETWORK,
        wire="_joined_network_id",
        update=steps.join_network,
        on_empty=Empty.OMITTED,
    )
    security_groups = firewall.SecurityGroups(
        "The security groups, by name or id, that its ports have together, including ports of your own. A group that "
        "is not listed leaves each port. One that no port has joins each port with port security. A port that has only "
        "the group C(default) gets the whole list in its place. If one of a new server's networks lacks port "
        "security, the groups are set as soon as it is built.",
        to=neutron.SECURITY_GROUP,
        wire="_security_groups",
        update=firewall.write,
        on_empty=Empty.REFUSED,
    )
    volumes = disks.Volumes(
        "Volumes that must be attached, by name or id. Others stay: M(converge.openstack.server_volume) detaches.",
        to=cinder.VOLUME,
        wire="_volume_ids",
        update=steps.attach_volumes,
        on_empty=Empty.OMITTED,
    )
    auto_ip = Flag(
        "Whether a new server gets a floating IP, if a router leads from its network to an external one. By default "
        "it does, unless O(wait=false) or another option about floating IPs is given.",
        aliases=["auto_floating_ip", "public_ip"],
        creation_only=True,
    )
    held_floating_ips = held.Held(wire="_held_floating_ips", update=held.give_back, after_creation=True)
    floating_ips = floating.Addresses(
        "Floating IPs of the project that the server must have. Others stay, and none is taken from another port.",
        spellings.ip_address,
        wire="_floating_addresses",
        update=steps.attach_floating_ips,
        after_creation=True,
        on_empty=Empty.OMITTED,
    )
    floating_ip_pools = floating.Pools(
        "External networks, by name or id. A server without a floating IP gets one from the first that has any left.",
        to=neutron.NETWORK,
        wire="_floating_ip_pools",
        update=steps.take_from_a_pool,
        after_creation=True,
        on_empty=Empty.OMITTED,
    )
    reuse_ips = Control(
        "Whether O(auto_ip) and O(floating_ip_pools) first try the project's free floating IPs that have no "
        "description, tag, DNS name or port forwarding.",
        default=True,
    )
    delete_ips = Control("With O(state=absent), release the server's floating IPs too.", aliases=["delete_fip"])
    power_state = special.PowerState(
        "Whether the server runs. A paused or suspended one is woken for V(running) and V(stopped).",
        spellings.OneOf("running", "stopped", "shelved"),
        wire="status",
        update=steps.set_power_state,
        on_empty=Empty.OMITTED,
        after_creation=True,
    )
    is_locked = Flag(
        "Whether it is locked. While it stays so, tasks refuse to delete it and to change more than its names, "
        "description, tags, security groups and floating IPs.",
        aliases=["locked"],
        wire="locked",
        update=steps.set_lock,
        after_creation=True,
    )
    further_options = (
        disks.IMAGE_EXCLUDE,
        special.ALLOW_RESTART,
        staleness.ALLOW_REBUILD,
        staleness.NEW_IMAGE,
        staleness.NEW_USER_DATA,
        staleness.NEW_KEY,
    )

    access_ipv4 = Setting(wire="accessIPv4")
    access_ipv6 = Setting(wire="accessIPv6")
    disk_config = Setting(wire="OS-DCF:diskConfig")
    trusted_image_certificates = Setting()

    exclusive = ((flavor, flavor_ram), (nics, network))

    # What one task learns on its way:
    _groups: list[Obj] | None = None  # the project's server groups
    _has_new_floating_ip = False
    _has_its_ips_back = False
    _named_image: str | None = None  # the id that `image` means; empty if it finds none
    # Of the server that is replaced:
    _is_replaced = False
    _interface_tags: dict[str, str] | None = None
    _attachments: list[Obj] | None = None
    _ips_to_hold: Sequence[Obj] = ()

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if wanted.get(cls.boot_volume) and (wanted.get(cls.image) or wanted.get(cls.boot_from_volume)):
            raise Failure("The option boot_volume goes with neither image nor boot_from_volume.")
        if wanted.get(cls.floating_ips) and wanted.get(cls.floating_ip_pools):
            raise Failure("Give floating_ips or floating_ip_pools, not both.")
        if wanted.get(cls.server_group) and "group" in wanted.get(cls.scheduler_hints, {}):
            raise Failure("Give server_group or the scheduler hint group, not both.")
        always: Values = dict.fromkeys((cls.status, cls.inheritance, cls.record, cls.held_floating_ips), True)
        wanted = {**wanted, **always, **staleness.causes(cls, wanted)}
        # With purge_nics, the network has become the one item of nics.
        return {
            option: value for option, value in wanted.items() if option is not cls.network or cls.nics not in wanted
        }

    def candidates(self, parents: Obj) -> list[Obj]:
        name = self.typed_name
        if self.is_absent and name and name == name.strip() and not self.task.set_name:
            return self.store.list_all(self.kind, {"name": name}, parameters=nova.PROBABLY_GONE)
        return super().candidates(parents)

    enrich = server_reading.enrich
    check = server_checks.check
    foresee = server_checks.foresee
    creation_body = server_creation.creation_body
    predict = server_creation.predict
    follow_creation = server_creation.follow_creation
    outdated = staleness.outdated
    attached_to = server_carrying.attached_to
    carried_over = server_carrying.carried_over
    as_it_was_meant = heirs.as_it_was_meant
    make_way = server_carrying.make_way
    fallout = server_deletion.fallout
    delete = server_deletion.delete

    def has_never_run(self, live: Obj) -> bool:
        return nova.has_never_run(live)

    def results(self, obj: Obj) -> Params:
        """Nova's list of addresses lags behind the ports and floating IPs."""
        if nova.IPS in obj or (nova.PORTS in obj and self.store.has_changes):
            obj = {**obj, "addresses": interfaces.addresses_of(self, obj)}
        return super().results(obj)
