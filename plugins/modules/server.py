#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/server.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: server
short_description: Manage a Nova server
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Creates, changes, stops, shelves and deletes a server. It never restarts, rebuilds
    or replaces one, and never detaches a port or a volume, unless the task says so. A
    server is ready when Nova has no task left for it, which is before its guest has booted.
  - A server with another image or other user data than its task is left alone and returned
    under RV(outdated), unless O(allow_rebuild) is set. Nova hides user data, so that is
    compared only if a set or a task with O(allow_rebuild) has recorded its digest in the
    server's metadata. An image that its provider has republished under the same name causes
    no rebuild. To take it, give its id.
  - A replacement keeps the fixed addresses, the ports of your own, the volumes and the
    floating IPs, and scheduler hints from API version 2.100. It needs O(userdata), V({})
    for none, unless the record says that there was none. It is refused on a network where
    the login may not choose an address. With O(allow_replace), a server whose first build
    has failed is made again.
  - Some clouds keep a deleted server for a while, so that it can be restored. O(state=absent)
    leaves it so, and its ports and volumes stay with it, which a dry run cannot foresee.
    A replacement and a set delete it for good.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the server in its project. A UUID here is taken
      for its id. Needed for creation. With O(state=absent), an object that does not match
      this value stays.
    type: str
  id:
    description: The id, which finds the server directly. With O(name), it renames it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  hostname:
    description: The host name that the guest is told. By default Nova derives it from
      the first O(name). An empty value counts as omitted. Needs Nova API version 2.90.
    type: str
  flavor:
    description: The name or id of the flavor. Creation needs this or O(flavor_ram). Another
      one resizes the server and confirms that, but only with O(allow_restart). A stopped
      server stays stopped. An empty value counts as omitted. Needs Nova API version 2.47.
    type: str
    aliases:
      - flavor_id
      - flavor_name
  flavor_ram:
    description: The least RAM in MB. A new server gets the smallest such flavor that can
      boot its image. One that has less is resized, but only with O(allow_restart).
    type: int
  flavor_include:
    description: When O(flavor_ram) chooses a flavor, text that its name must contain.
    type: str
  image:
    description: The name or id of the image, or a pattern with C(*) that matches one.
      Creation needs this or O(boot_volume). Another one rebuilds the server, but only
      with O(allow_rebuild). An empty value counts as omitted.
    type: str
    aliases:
      - image_id
      - image_name
  boot_volume:
    description: The name or id of a volume to boot from. Used only for creation. An empty
      value counts as omitted.
    type: str
    aliases:
      - root_volume
  boot_from_volume:
    description: Boot from a new volume of O(volume_size), made from O(image). Used only
      for creation.
    type: bool
  volume_size:
    description: The size in GB of the volume for O(boot_from_volume). Used only for creation.
    type: int
  volume_type:
    description: The name or id of the type of that volume. Used only for creation. An
      empty value counts as omitted. Needs Nova API version 2.67.
    type: str
  terminate_volume:
    description: Whether the boot volume is deleted with the server. For a new server,
      by default not. A change needs Nova API version 2.85. From that version, a O(boot_volume)
      gets it only once the new server runs, since Nova would delete it if the build fails.
      With O(state=absent), V(false) saves the volume, and V(true) deletes none that was
      to stay.
    type: bool
  key_name:
    description: The name of a key pair. With O(allow_rebuild), another one rebuilds the
      server. It cannot change in place. V(none) clears it, and an empty value is refused
      if it would.
    type: str
    aliases:
      - key_pair
  availability_zone:
    description: The availability zone. It cannot change in place. An empty value counts
      as omitted.
    type: str
  config_drive:
    description: Whether the server must have a config drive. V(false) leaves that to the
      cloud. It cannot change in place.
    type: bool
  server_group:
    description: The name or id of a server group. It cannot change in place. V(none) clears
      it, and an empty value is refused if it would.
    type: str
  scheduler_hints:
    description: Hints for Nova's scheduler. Used only for creation.
    type: dict
  userdata:
    description: Data for the guest, such as a cloud-config, not in Base64. A dictionary
      or a list is sent as JSON, and C(!!binary) as its bytes. It is in no diff, plan,
      log or result. Other data rebuilds the server, but only with O(allow_rebuild). V({})
      removes it, and empty text is refused where it would.
    type: raw
    aliases:
      - user_data
  metadata:
    description: Keys to set, as a dictionary or as text like V("a=1,b=2"). Other keys
      stay, unless O(purge_metadata) is set. Numbers and booleans are stored as text. An
      empty value counts as omitted.
    type: raw
    aliases:
      - meta
  purge_metadata:
    description: Remove the keys that O(metadata) does not list, except those of the service.
      It does nothing if O(metadata) is omitted.
    type: bool
    default: false
  tags:
    description: The exact set of tags. An empty value clears it. Needs Nova API version
      2.52.
    type: list
    elements: str
  nics:
    description: Interfaces that the server must have, each a dictionary or text like V(net-name=app).
      Missing ones are attached, and others stay unless O(purge_nics) is set. V(none) asks
      for no interface. Without this option and O(network), a new server gets the project's
      only network. The keys of an item are C(network) or C(port), C(fixed_ip) and C(tag),
      or openstack.cloud's spellings of them. An empty value counts as omitted.
    type: list
    elements: raw
  purge_nics:
    description: Detach the interfaces that O(nics) or O(network) does not list. A port
      that Nova made is deleted with that. It does nothing if both are omitted or empty.
    type: bool
    default: false
  network:
    description: The name or id of a network that the server must be on. It is attached
      if it is missing. An empty value counts as omitted.
    type: str
  security_groups:
    description: The security groups, by name or id, that its ports have together, including
      ports of your own. A group that is not listed leaves each port. One that no port
      has joins each port with port security. A port that has only the group C(default)
      gets the whole list in its place. If one of a new server's networks lacks port security,
      the groups are set as soon as it is built.
    type: list
    elements: str
  volumes:
    description: 'Volumes that must be attached, by name or id. Others stay: M(converge.openstack.server_volume)
      detaches. An empty value counts as omitted.'
    type: list
    elements: str
  auto_ip:
    description: Whether a new server gets a floating IP, if a router leads from its network
      to an external one. By default it does, unless O(wait=false) or another option about
      floating IPs is given. Used only for creation.
    type: bool
    aliases:
      - auto_floating_ip
      - public_ip
  floating_ips:
    description: Floating IPs of the project that the server must have. Others stay, and
      none is taken from another port. An empty value counts as omitted.
    type: list
    elements: str
  floating_ip_pools:
    description: External networks, by name or id. A server without a floating IP gets
      one from the first that has any left. An empty value counts as omitted.
    type: list
    elements: str
  reuse_ips:
    description: Whether O(auto_ip) and O(floating_ip_pools) first try the project's free
      floating IPs that have no description, tag, DNS name or port forwarding.
    type: bool
    default: true
  delete_ips:
    description: With O(state=absent), release the server's floating IPs too.
    type: bool
    default: false
    aliases:
      - delete_fip
  power_state:
    description: Whether the server runs. One of V(running), V(stopped) and V(shelved).
      A paused or suspended one is woken for V(running) and V(stopped). An empty value
      counts as omitted.
    type: str
  is_locked:
    description: Whether it is locked. While it stays so, tasks refuse to delete it and
      to change more than its names, description, tags, security groups and floating IPs.
    type: bool
    aliases:
      - locked
  image_exclude:
    description: Where O(image) is a pattern, images with this text in their name do not
      match it.
    type: str
    default: (deprecated)
  allow_restart:
    description: Whether a change of O(flavor) may resize the server, which restarts it.
    type: bool
    default: false
  allow_rebuild:
    description: Whether another O(image), O(userdata) or O(key_name) may rebuild the server.
      That wipes its root disk and any ephemeral disks, and keeps its id, ports, addresses
      and data volumes. The task always waits for it.
    type: bool
    default: false
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a server
  converge.openstack.server:
    name: web-1
    flavor: tiny
    image: debian-12
    network: app-net
    auto_ip: false
    metadata: {role: web}
    userdata: |
      #cloud-config
      packages: [nginx]
  register: web

- name: Give it another flavor, which restarts it
  converge.openstack.server:
    name: web-1
    flavor: small
    allow_restart: true

- name: Provide a stopped one that boots from a new volume and has a fixed address
  converge.openstack.server:
    name: db-1
    flavor: tiny
    image: debian-12
    boot_from_volume: true
    volume_size: 1
    nics:
      - {network: app-net, fixed_ip: 192.0.2.77}
    auto_ip: false
    power_state: stopped

- name: Delete the first, and release its floating IPs
  converge.openstack.server:
    name: web-1
    state: absent
    delete_ips: true
"""

RETURN = r"""
server:
  description: The server. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    access_ipv4:
      description: An address that its owner has noted on it. Usually empty.
      type: str
    access_ipv6:
      description: The same for IPv6.
      type: str
    addresses:
      description: For each network's name, a list with C(addr), C(version) and C(OS-EXT-IPS:type).
      type: dict
    admin_password:
      description: Always null. It is there because openstacksdk has it.
      type: str
    attached_volumes:
      description: Each with C(id) and C(delete_on_termination).
      type: list
    availability_zone:
      description: Its availability zone.
      type: str
    block_device_mapping:
      description: Always null. It is there because openstacksdk has it.
      type: list
    compute_host:
      description: Its compute host. For admins.
      type: str
    config_drive:
      description: V(True) as text if it has a config drive, and else empty.
      type: str
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    disk_config:
      description: Whether Nova resizes its partition.
      type: str
    fault:
      description: Why it is in its error state.
      type: dict
    flavor:
      description: The name and sizes of its flavor.
      type: dict
    flavor_id:
      description: Always null. It is there because openstacksdk has it.
      type: str
    has_config_drive:
      description: The same as C(config_drive).
      type: str
    host:
      description: Always null. It is there because openstacksdk has it.
      type: str
    host_id:
      description: The same for the project's servers on one host.
      type: str
    host_status:
      description: The state of its host. For admins.
      type: str
    hostname:
      description: The host name that the guest is told.
      type: str
    hypervisor_hostname:
      description: Its hypervisor. For admins.
      type: str
    image:
      description: Its image, with C(id). Empty if it boots from a volume.
      type: dict
    image_id:
      description: The id of that image.
      type: str
    instance_name:
      description: Its name on the hypervisor. For admins.
      type: str
    is_locked:
      description: Whether it is locked.
      type: bool
    kernel_id:
      description: Its kernel image. For admins.
      type: str
    key_name:
      description: The key pair that it was created with.
      type: str
    launch_index:
      description: Its number among servers that were created together. For admins.
      type: int
    launched_at:
      description: When it was last built or rebuilt.
      type: str
    links:
      description: Its addresses in the API.
      type: list
    locked_reason:
      description: Why it is locked.
      type: str
    max_count:
      description: Always null. It is there because openstacksdk has it.
      type: int
    metadata:
      description: Its metadata.
      type: dict
    min_count:
      description: Always null. It is there because openstacksdk has it.
      type: int
    networks:
      description: Always null. It is there because openstacksdk has it.
      type: list
    personality:
      description: Always null. It is there because openstacksdk has it.
      type: list
    pinned_availability_zone:
      description: The zone that it must stay in.
      type: str
    power_state:
      description: V(1) running, V(3) paused, V(4) off, V(6) crashed or V(7) suspended.
      type: int
    progress:
      description: How far its present task has come, in percent.
      type: int
    project_id:
      description: The project that owns it.
      type: str
    ramdisk_id:
      description: Its RAM disk image. For admins.
      type: str
    region:
      description: The region that it is in.
      type: str
    reservation_id:
      description: The same for servers that were created together. For admins.
      type: str
    root_device_name:
      description: The device that it boots from. For admins.
      type: str
    scheduler_hints:
      description: The hints that it was placed with, from API version 2.100.
      type: dict
    security_groups:
      description: The groups of its ports, each with C(name).
      type: list
    server_groups:
      description: The id of its server group, if it has one.
      type: list
    status:
      description: Its state.
      type: str
    tags:
      description: Its tags.
      type: list
    task_state:
      description: What Nova is doing with it.
      type: str
    terminated_at:
      description: When it was deleted.
      type: str
    trusted_image_certificates:
      description: The certificates that its image was checked with.
      type: list
    updated_at:
      description: When it last changed.
      type: str
    user_data:
      description: Always null. It is there because openstacksdk has it.
      type: str
    user_id:
      description: The user who created it.
      type: str
    vm_state:
      description: Its last stable state.
      type: str
    volumes:
      description: The same as C(attached_volumes).
      type: list
outdated:
  description: Where it differs from the task and stays so. Each item has C(option), C(has)
    and C(wants), and the server's C(kind), C(name) and C(id).
  returned: unless the input or the login is refused
  type: list
action:
  description: What was done, or would be done in a dry run. One of V(create), V(update),
    V(replace), V(delete) and V(none), or for a server V(rebuild).
  returned: unless the input or the login is refused
  type: str
changed_options:
  description: The options that change.
  returned: with RV(action)
  type: list
resource:
  description: What the task is about, as C(kind), C(name) and C(id).
  returned: with RV(action)
  type: dict
removes:
  description: Further objects that go, such as the children of a deleted one, each with
    C(kind), C(name) and C(id).
  returned: when there are any
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.state import StateModule
from ..module_utils._resources.neutron.port_forwarding import PortForwarding
from ..module_utils._resources.nova.server import Server


def main() -> None:
    run_module(StateModule(Server, [PortForwarding]))


if __name__ == "__main__":
    main()
