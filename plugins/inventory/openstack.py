# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: openstack
short_description: Nova's servers as an inventory
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Makes a host of each server in the clouds of clouds.yaml and the environment. The file's name must end in
    C(openstack.yml), C(openstack.yaml), C(clouds.yml) or C(clouds.yaml).
  - The host variable C(openstack) has the fields that M(converge.openstack.server_info) returns, and C(cloud). Names
    and metadata stay text, and are never evaluated as templates.
extends_documentation_fragment:
  - constructed
  - inventory_cache
options:
  plugin:
    description: Marks the file as one for this plugin.
    type: str
    required: true
    choices: [converge.openstack.openstack]
  only_clouds:
    description: The clouds to read, each in all the regions that it lists. By default, all clouds.
    type: list
    elements: str
    default: []
  clouds_yaml_path:
    description: Files to try before the usual places of clouds.yaml. The first that exists is used.
    type: list
    elements: path
    default: []
  all_projects:
    description: List the servers of all projects. For admins.
    type: bool
    default: false
  server_filters:
    description: Nova's own filters, such as C(status) or C(tags). Its C(name) is a regular expression.
    type: dict
    default: {}
  show_all:
    description: Include servers that have no address.
    type: bool
    default: false
  inventory_hostname:
    description:
      - What to call a host. With V(name), a server still goes by its id if another has the same name, or if the name
        has braces or is one of the controller's own, such as C(localhost).
    type: str
    choices: [name, uuid]
    default: name
  private:
    description: Take a fixed address for C(ansible_host) even if there is a floating one.
    type: bool
    default: false
  ip_version:
    description: Take only an address of this version for C(ansible_host). By default IPv4 comes first.
    type: int
    choices: [4, 6]
  only_ipv4:
    description: The same as O(ip_version=4).
    type: bool
    default: false
  network:
    description: Take only an address on the network with this name for C(ansible_host).
    type: str
  use_names:
    description: Take the server's name for C(ansible_host).
    type: bool
    default: false
  legacy_groups:
    description: Make groups for cloud, region, zone, flavor, id and metadata, as C(openstack.cloud) does.
    type: bool
    default: true
  expand_hostvars:
    description: Put whole volumes into C(openstack.volumes), for one more list request.
    type: bool
    default: false
  fail_on_errors:
    description: Fail if a cloud cannot be read. Otherwise that gives a warning, and the result is not cached.
    type: bool
    default: false
  timeout:
    description: The seconds that one cloud may take, retries included.
    type: int
    default: 120
"""

EXAMPLES = r"""
# openstack.yml
plugin: converge.openstack.openstack
only_clouds: [mycloud]
fail_on_errors: true
keyed_groups:
  - key: openstack.tags
    prefix: tag
compose:
  ansible_user: openstack.metadata.login | default('debian')
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ansible.constants import LOCALHOST
from ansible.errors import AnsibleParserError
from ansible.plugins.inventory import BaseInventoryPlugin, Cacheable, Constructable
from ansible.utils.unsafe_proxy import wrap_var

from ..module_utils._cloud.config import defined_clouds
from ..module_utils._cloud.errors import Failure
from ..module_utils._resources.nova.inventory_list import read_servers
from ..module_utils._services.kind import Obj

# Before ansible-core 2.19, the names of hosts and groups are evaluated wherever a variable holds them.
_BRACES = re.compile(r"[{}]")


class InventoryModule(BaseInventoryPlugin, Constructable, Cacheable):
    NAME = "converge.openstack.openstack"

    def verify_file(self, path: str) -> bool:
        return super().verify_file(path) and bool(re.search(r"(openstack|clouds)\.ya?ml$", path))

    def parse(self, inventory: Any, loader: Any, path: str, cache: bool = True) -> None:
        super().parse(inventory, loader, path, cache)
        self._read_config_data(path)
        entries = self._cached_entries(self.get_cache_key(path), may_read=cache)
        # Two entries of clouds.yaml may lead to the same server.
        names = Counter({entry["server"]["id"]: entry["server"]["name"] for entry in entries}.values())
        for entry in entries:
            server = entry["server"]
            if server["addresses"] or self.get_option("show_all"):
                name = server["name"]
                is_usable = name and names[name] == 1 and not _BRACES.search(name) and name not in LOCALHOST
                self._add(
                    name if is_usable and self.get_option("inventory_hostname") == "name" else server["id"], entry
                )

    def _cached_entries(self, key: str, *, may_read: bool) -> list[Obj]:
        if self.get_option("cache") and may_read and (cached := self._cache.get(key)) is not None:
            return cached
        entries, is_whole = self._read_clouds()
        if self.get_option("cache") and is_whole:
            self._cache[key] = entries
        return entries

    def _read_clouds(self) -> tuple[list[Obj], bool]:
        files, entries, is_whole = self.get_option("clouds_yaml_path"), [], True
        try:
            clouds = defined_clouds(files)
        except Failure as error:
            raise AnsibleParserError(str(error)) from None
        if not (chosen := self.get_option("only_clouds") or list(clouds)):
            raise AnsibleParserError("No cloud is defined, in clouds.yaml or in the environment.")
        if undefined := [name for name in chosen if name not in clouds]:
            raise AnsibleParserError(f'The cloud "{undefined[0]}" of only_clouds is not defined in clouds.yaml.')
        for name, region in [(cloud, listed) for cloud in chosen for listed in clouds[cloud]]:
            try:
                entries += read_servers(
                    {"cloud": str(name), "region_name": region, "config_files": files},
                    self.get_option("timeout"),
                    self.get_option("server_filters"),
                    all_projects=self.get_option("all_projects"),
                    with_volumes=self.get_option("expand_hostvars"),
                )
            except Failure as error:
                problem = f'The servers of cloud "{name}"{f" in {region}" if region else ""} are missing. {error}'
                if self.get_option("fail_on_errors"):
                    raise AnsibleParserError(problem) from None
                self.display.warning(problem)
                is_whole = False
        return entries, is_whole

    def _add(self, host: str, entry: Obj) -> None:
        server, strict = entry["server"], self.get_option("strict")
        address = server["name"] if self.get_option("use_names") else self._address(entry)
        reached_at = dict.fromkeys(("ansible_host", "ansible_ssh_host"), address) if address else {}
        variables = wrap_var({"openstack": server, **reached_at})
        self.inventory.add_host(host, group="all")
        for name, value in variables.items():
            self.inventory.set_variable(host, name, value)
        self._set_composite_vars(self.get_option("compose"), variables, host, strict=strict)
        self._add_host_to_composed_groups(self.get_option("groups"), variables, host, strict=strict)
        self._add_host_to_keyed_groups(self.get_option("keyed_groups"), variables, host, strict=strict)
        for group in filter(None, _legacy_groups(server)) if self.get_option("legacy_groups") else ():
            self.inventory.add_host(host, group=self.inventory.add_group(_BRACES.sub("_", group)))

    def _address(self, entry: Obj) -> str | None:
        """Nova lists a port's addresses in no fixed order, so they are ranked."""
        version = self.get_option("ip_version") or (4 if self.get_option("only_ipv4") else None)
        ranked = [
            (not is_floating, address["version"], position, address["addr"])
            for position, network in enumerate(entry["networks"])
            if self.get_option("network") in (None, "", network)
            for address in entry["server"]["addresses"][network]
            for is_floating in [address.get("OS-EXT-IPS:type") == "floating"]
            if version in (None, address["version"]) and not (is_floating and self.get_option("private"))
        ]
        return min(ranked)[-1] if ranked else None


def _legacy_groups(server: Obj) -> Iterator[str | None]:
    cloud, region, zone = server["cloud"]["name"], server["cloud"].get("region"), server["availability_zone"]
    metadata = server["metadata"] or {}
    yield from (cloud, region, zone, f"instance-{server['id']}", metadata.get("group"))
    if region:
        yield f"{cloud}_{region}"
    if region and zone:
        yield from (f"{region}_{zone}", f"{cloud}_{region}_{zone}")
    if flavor := server["flavor"]["name"]:
        yield f"flavor-{flavor}"
    yield from (group.strip() for group in metadata.get("groups", "").split(","))
    yield from (f"meta-{key}_{text}" for key, text in metadata.items())
