#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/quota.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: quota
short_description: Manage the quotas of a project
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. Only the limits that the task gives are compared and sent. V(-1) means
    no limit.
  - O(state=absent) restores the defaults of each service that the task gives a limit of,
    or of all six services if it gives none.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name or id of the project.
    type: str
    required: true
  domain:
    description: The name or id of the domain in which to look up O(name). With O(state=absent),
      an object that does not match this value stays.
    type: str
  volume_type_quota:
    description: Limits for single volume types, with keys such as C(volumes_fast), C(snapshots_fast)
      and C(gigabytes_fast). Other keys stay.
    type: dict
  fixed_ips:
    description: Nova no longer has this limit, so it only draws a warning.
    type: int
  cores:
    description: The most virtual CPUs.
    type: int
  injected_file_content_bytes:
    description: The most injected bytes.
    type: int
    aliases:
      - injected_file_size
  injected_file_path_bytes:
    description: The most bytes in an injected path.
    type: int
    aliases:
      - injected_path_size
  injected_files:
    description: The most injected files for one server.
    type: int
  instances:
    description: The most servers.
    type: int
  key_pairs:
    description: The most key pairs for each user.
    type: int
  metadata_items:
    description: The most metadata keys on one server.
    type: int
  ram:
    description: The most MB of memory.
    type: int
  server_group_members:
    description: The most servers in one group.
    type: int
  server_groups:
    description: The most server groups.
    type: int
  backup_gigabytes:
    description: The most GB in backups.
    type: int
  backups:
    description: The most volume backups.
    type: int
  gigabytes:
    description: The most GB in volumes and their snapshots.
    type: int
  groups:
    description: The most volume groups.
    type: int
  per_volume_gigabytes:
    description: The most GB in one volume.
    type: int
  snapshots:
    description: The most volume snapshots.
    type: int
  volumes:
    description: The most volumes.
    type: int
  floating_ips:
    description: The most floating IPs.
    type: int
    aliases:
      - floatingip
      - compute_floating_ips
      - network_floating_ips
  networks:
    description: The most networks.
    type: int
    aliases:
      - network
  ports:
    description: The most ports.
    type: int
    aliases:
      - port
  rbac_policies:
    description: The most RBAC policies.
    type: int
    aliases:
      - rbac_policy
  routers:
    description: The most routers.
    type: int
    aliases:
      - router
  security_group_rules:
    description: The most security group rules.
    type: int
    aliases:
      - security_group_rule
  security_groups:
    description: The most security groups.
    type: int
    aliases:
      - security_group
  subnet_pools:
    description: The most subnet pools.
    type: int
    aliases:
      - subnetpool
  subnets:
    description: The most subnets.
    type: int
    aliases:
      - subnet
  health_monitors:
    description: The most health monitors.
    type: int
  l7_policies:
    description: The most L7 policies.
    type: int
  l7_rules:
    description: The most L7 rules.
    type: int
  listeners:
    description: The most listeners.
    type: int
  load_balancers:
    description: The most load balancers.
    type: int
    aliases:
      - loadbalancer
  members:
    description: The most pool members.
    type: int
  pools:
    description: The most pools.
    type: int
    aliases:
      - pool
  per_share_gigabytes:
    description: The most GB in one share.
    type: int
  share_gigabytes:
    description: The most GB in shares.
    type: int
  share_group_snapshots:
    description: The most snapshots of share groups.
    type: int
  share_groups:
    description: The most share groups.
    type: int
  share_networks:
    description: The most share networks.
    type: int
  share_replica_gigabytes:
    description: The most GB in share replicas.
    type: int
  share_replicas:
    description: The most share replicas.
    type: int
  share_snapshot_gigabytes:
    description: The most GB in share snapshots.
    type: int
  share_snapshots:
    description: The most share snapshots.
    type: int
  shares:
    description: The most shares.
    type: int
  api_export_size:
    description: The most recordsets in an exported zone.
    type: int
  recordset_records:
    description: The most records in one recordset.
    type: int
  zone_records:
    description: The most records in one zone.
    type: int
  zone_recordsets:
    description: The most recordsets in one zone.
    type: int
  zones:
    description: The most zones.
    type: int
"""

EXAMPLES = r"""
- name: Raise some limits of a project
  converge.openstack.quota:
    cloud: admin
    name: other
    server_groups: 20
    share_snapshot_gigabytes: 2000
    volume_type_quota:
      gigabytes_fast: 500

- name: Restore all its defaults
  converge.openstack.quota:
    cloud: admin
    name: other
    state: absent
"""

RETURN = r"""
quotas:
  description: The limits of the services that the task gives a limit of, or of all if
    it gives none.
  returned: with O(state=present)
  type: dict
  contains:
    compute:
      description: Those of Nova.
      returned: when the task gives one of these limits, or none at all
      type: dict
      contains:
        cores:
          description: The most virtual CPUs.
          type: int
        injected_file_content_bytes:
          description: The most injected bytes.
          type: int
        injected_file_path_bytes:
          description: The most bytes in an injected path.
          type: int
        injected_files:
          description: The most injected files for one server.
          type: int
        instances:
          description: The most servers.
          type: int
        key_pairs:
          description: The most key pairs for each user.
          type: int
        metadata_items:
          description: The most metadata keys on one server.
          type: int
        ram:
          description: The most MB of memory.
          type: int
        server_group_members:
          description: The most servers in one group.
          type: int
        server_groups:
          description: The most server groups.
          type: int
    dns:
      description: Those of Designate.
      returned: when the task gives one of these limits, or none at all
      type: dict
      contains:
        api_export_size:
          description: The most recordsets in an exported zone.
          type: int
        recordset_records:
          description: The most records in one recordset.
          type: int
        zone_records:
          description: The most records in one zone.
          type: int
        zone_recordsets:
          description: The most recordsets in one zone.
          type: int
        zones:
          description: The most zones.
          type: int
    load_balancer:
      description: Those of Octavia.
      returned: when the task gives one of these limits, or none at all
      type: dict
      contains:
        health_monitors:
          description: The most health monitors.
          type: int
        l7_policies:
          description: The most L7 policies.
          type: int
        l7_rules:
          description: The most L7 rules.
          type: int
        listeners:
          description: The most listeners.
          type: int
        load_balancers:
          description: The most load balancers.
          type: int
        members:
          description: The most pool members.
          type: int
        pools:
          description: The most pools.
          type: int
    network:
      description: Those of Neutron.
      returned: when the task gives one of these limits, or none at all
      type: dict
      contains:
        floating_ips:
          description: The most floating IPs.
          type: int
        networks:
          description: The most networks.
          type: int
        ports:
          description: The most ports.
          type: int
        rbac_policies:
          description: The most RBAC policies.
          type: int
        routers:
          description: The most routers.
          type: int
        security_group_rules:
          description: The most security group rules.
          type: int
        security_groups:
          description: The most security groups.
          type: int
        subnet_pools:
          description: The most subnet pools.
          type: int
        subnets:
          description: The most subnets.
          type: int
    share:
      description: Those of Manila.
      returned: when the task gives one of these limits, or none at all
      type: dict
      contains:
        per_share_gigabytes:
          description: The most GB in one share.
          type: int
        share_gigabytes:
          description: The most GB in shares.
          type: int
        share_group_snapshots:
          description: The most snapshots of share groups.
          type: int
        share_groups:
          description: The most share groups.
          type: int
        share_networks:
          description: The most share networks.
          type: int
        share_replica_gigabytes:
          description: The most GB in share replicas.
          type: int
        share_replicas:
          description: The most share replicas.
          type: int
        share_snapshot_gigabytes:
          description: The most GB in share snapshots.
          type: int
        share_snapshots:
          description: The most share snapshots.
          type: int
        shares:
          description: The most shares.
          type: int
    volume:
      description: Those of Cinder.
      returned: when the task gives one of these limits, or none at all
      type: dict
      contains:
        backup_gigabytes:
          description: The most GB in backups.
          type: int
        backups:
          description: The most volume backups.
          type: int
        gigabytes:
          description: The most GB in volumes and their snapshots.
          type: int
        groups:
          description: The most volume groups.
          type: int
        per_volume_gigabytes:
          description: The most GB in one volume.
          type: int
        snapshots:
          description: The most volume snapshots.
          type: int
        volume_type_quota:
          description: The limits for each volume type.
          type: dict
        volumes:
          description: The most volumes.
          type: int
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
from ..module_utils._resources.keystone.quota import Quota


def main() -> None:
    run_module(StateModule(Quota))


if __name__ == "__main__":
    main()
