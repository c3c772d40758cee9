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
  - The host variable C(openstack) has the fields that M(converge.openstack.server_info) returns, except for
    C(server_groups), and C(cloud). Names and metadata stay text, and are never evaluated as templates.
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
    aliases: [cloud, clouds]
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
        has braces, is a group's, or is one of the controller's own, such as C(localhost).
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
    description: Take only an address on the network with this name for C(ansible_host). Some server must be on it.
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
    description: Fail if a cloud cannot be read. With V(false) that gives a warning, and the result is not cached.
    type: bool
    default: true
  timeout:
    description: The seconds that one cloud may take, retries included.
    type: int
    default: 120
"""

EXAMPLES = r"""
# openstack.yml
plugin: converge.openstack.openstack
only_clouds: [mycloud]
keyed_groups:
  - key: openstack.tags
    prefix: tag
compose:
  ansible_user: openstack.metadata.login | default('debian')
"""

import difflib
import re
from collections import Counter
from collections.abc import Container, Iterator
from typing import Any

from ansible.constants import LOCALHOST, config
from ansible.errors import AnsibleParserError
from ansible.inventory.data import InventoryData
from ansible.plugins.inventory import BaseInventoryPlugin, Cacheable, Constructable
from ansible.utils.unsafe_proxy import wrap_var

from ..module_utils._cloud.config import defined_clouds
from ..module_utils._cloud.errors import Failure
from ..module_utils._cloud.run_folder import digest
from ..module_utils._cloud.secrets import names_a_secret
from ..module_utils._schema.marks import PREFIX
from ..module_utils._schema.spellings import printable
from ..module_utils._services.kind import Obj
from ..plugin_utils._inventory_servers import read_servers, source_id

# Before ansible-core 2.19, the names of hosts and groups are evaluated wherever a variable holds them.
_BRACES = re.compile(r"[{}]")
_CLOUD_OPTIONS = ("only_clouds", "clouds", "cloud")
_DECIDE_WHAT_IS_READ = ("server_filters", "all_projects", "expand_hostvars")


class InventoryModule(BaseInventoryPlugin, Constructable, Cacheable):
    NAME = "converge.openstack.openstack"
    inventory: Any

    def verify_file(self, path: str) -> bool:
        return super().verify_file(path) and bool(re.search(r"(openstack|clouds)\.ya?ml$", path))

    def parse(self, inventory: Any, loader: Any, path: str, cache: bool = True) -> None:
        super().parse(inventory, loader, path, cache)
        self._refuse_mistakes(self._read_config_data(path))
        entries = self._cached_entries(self.get_cache_key(path), may_read=cache)
        self._refuse_an_unused_network(entries)
        # Two entries of clouds.yaml may lead to the same server.
        name_by_id = {entry["server"]["id"]: entry["server"]["name"] for entry in entries}
        names = Counter(name_by_id.values())
        entries = [entry for entry in entries if entry["server"]["addresses"] or self.get_option("show_all")]
        goes_by_name = self.get_option("inventory_hostname") == "name"
        # Ansible gives the variables of a host to the group of the same name, and so to all of that group's hosts.
        taken = {*LOCALHOST, *name_by_id, *self._group_names(entries, name_by_id)} if goes_by_name else set()
        for entry in entries:
            name = entry["server"]["name"]
            is_usable = goes_by_name and name and names[name] == 1 and not _BRACES.search(name) and name not in taken
            host = name if is_usable else entry["server"]["id"]
            self._add(host, entry, name_by_id, self.get_option("groups"), strict=self.get_option("strict"))

    def _refuse_mistakes(self, given: Obj) -> None:
        """Ansible ignores a key that it does not know, and then every cloud or every server would be listed."""
        known = [*config.get_configuration_definitions("inventory", self._load_name), *_CLOUD_OPTIONS]
        if unknown := [str(key) for key in given if key not in known]:
            advice = "".join(f" Did you mean {name}?" for name in difflib.get_close_matches(unknown[0], known, 1))
            raise AnsibleParserError(f"This inventory plugin has no option {unknown[0]}.{advice}")
        spellings = [name for name in _CLOUD_OPTIONS if name in given]
        if len(spellings) > 1:
            raise AnsibleParserError(f"{' and '.join(spellings)} are one option: use one spelling.")
        for name in spellings:
            clouds = given[name] if isinstance(given[name], list) else [given[name]]
            if not all(isinstance(cloud, (str, int)) and str(cloud).strip() for cloud in clouds):
                raise AnsibleParserError(
                    f"The option {name} must name at least one cloud of clouds.yaml. For all clouds, leave it out."
                )

    def _refuse_an_unused_network(self, entries: list[Obj]) -> None:
        """No host would get an address, so Ansible would connect to whatever has its name in DNS."""
        wanted, used = self.get_option("network"), {network for entry in entries for network in entry["networks"]}
        if wanted and used and wanted not in used:
            raise AnsibleParserError(
                printable(f'No server is on a network "{wanted}". They are on: {", ".join(sorted(used))}.')
            )

    def _cached_entries(self, key: str, *, may_read: bool) -> list[Obj]:
        logins = self._logins()
        if not self.get_option("cache"):
            return self._read_clouds(logins)[0]
        sources = [(login["cloud"], source_id(login)) for login in logins]
        key = f"{key}_{digest(sources, [self.get_option(name) for name in _DECIDE_WHAT_IS_READ])[:16]}"
        if may_read and (cached := self._cache.get(key)) is not None:
            return cached
        entries, is_whole = self._read_clouds(logins)
        if is_whole:
            self._cache[key] = entries
        return entries

    def _logins(self) -> list[Obj]:
        """One for each cloud and region."""
        files = self.get_option("clouds_yaml_path")
        try:
            clouds = defined_clouds(files)
        except Failure as error:
            raise AnsibleParserError(str(error)) from None
        if not (chosen := list(map(str, self.get_option("only_clouds") or clouds))):
            raise AnsibleParserError("No cloud is defined, in clouds.yaml or in the environment.")
        if undefined := [name for name in chosen if name not in clouds]:
            raise AnsibleParserError(f'The cloud "{undefined[0]}" of only_clouds is not defined in clouds.yaml.')
        return [
            {"cloud": name, "region_name": region, "config_files": files} for name in chosen for region in clouds[name]
        ]

    def _read_clouds(self, logins: list[Obj]) -> tuple[list[Obj], bool]:
        entries, is_whole = [], True
        for login in logins:
            try:
                entries += read_servers(
                    login,
                    self.get_option("timeout"),
                    self.get_option("server_filters"),
                    all_projects=self.get_option("all_projects"),
                    with_volumes=self.get_option("expand_hostvars"),
                )
            except Failure as error:
                name, region = login["cloud"], login["region_name"]
                problem = f'The servers of cloud "{name}"{f" in {region}" if region else ""} are missing. {error}'
                if self.get_option("fail_on_errors"):
                    raise AnsibleParserError(problem) from None
                self.display.warning(problem)
                is_whole = False
        return entries, is_whole

    def _group_names(self, entries: list[Obj], ids: Container[str]) -> set[str]:
        """Those of earlier sources, and those that the servers will get. Each is tried in an empty inventory."""
        real = self.inventory
        names = {*real.groups, *map(self._sanitize_group_name, self.get_option("groups") or ())}
        try:
            for entry in entries:
                self.inventory, name = InventoryData(), entry["server"]["name"]
                host = name if name and name not in names and not _BRACES.search(name) else entry["server"]["id"]
                self._add(host, entry, ids, {}, strict=False)
                names.update(self.inventory.groups)
        finally:
            self.inventory = real
        return names

    def _add(self, host: str, entry: Obj, ids: Container[str], groups: Obj, *, strict: bool) -> None:
        server = entry["server"]
        address = server["name"] if self.get_option("use_names") else self._address(entry)
        reached_at = dict.fromkeys(("ansible_host", "ansible_ssh_host"), address) if address else {}
        variables = wrap_var({"openstack": server, **reached_at})
        self.inventory.add_host(host, group="all")
        for name, value in variables.items():
            self.inventory.set_variable(host, name, value)
        self._set_composite_vars(self.get_option("compose"), variables, host, strict=strict)
        self._add_host_to_composed_groups(groups, variables, host, strict=strict)
        self._add_host_to_keyed_groups(self.get_option("keyed_groups"), variables, host, strict=strict)
        for group in _legacy_groups(server) if self.get_option("legacy_groups") else ():
            if group and group not in ids:  # an id is the name that a host falls back on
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
    shown = (key for key in metadata if not (key.startswith(f"{PREFIX}.") or names_a_secret(key)))
    yield from (f"meta-{key}_{metadata[key]}" for key in shown)
