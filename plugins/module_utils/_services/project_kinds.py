"""The kinds of object that a project owns outside Keystone.

Written by `make generate`.
"""

from __future__ import annotations

from . import (
    barbican,
    cinder,
    designate,
    glance,
    heat,
    magnum,
    manila,
    neutron,
    neutron_addresses,
    neutron_policies,
    nova,
    octavia,
    swift,
)

PROJECT_KINDS = (
    barbican.SECRET,
    barbican.CONTAINER,
    cinder.VOLUME,
    cinder.VOLUME_BACKUP,
    cinder.VOLUME_SNAPSHOT,
    designate.ZONE,
    glance.IMAGE,
    heat.STACK,
    magnum.CLUSTER,
    magnum.CLUSTER_TEMPLATE,
    manila.SHARE,
    manila.SHARE_NETWORK,
    manila.SECURITY_SERVICE,
    manila.SHARE_SNAPSHOT,
    neutron_addresses.ADDRESS_GROUP,
    neutron_addresses.ADDRESS_SCOPE,
    neutron.FLOATING_IP,
    neutron.NETWORK,
    neutron.PORT,
    neutron_policies.QOS_POLICY,
    neutron.ROUTER,
    neutron.SECURITY_GROUP,
    neutron.SUBNET,
    neutron_addresses.SUBNET_POOL,
    neutron.TRUNK,
    nova.SERVER,
    nova.SERVER_GROUP,
    octavia.LOAD_BALANCER,
    swift.CONTAINER,
)
