"""Every resource, for the modules that need them all: Ansible ships only what is imported by name.

Written by `make generate`.
"""

from __future__ import annotations

from .cinder.volume import Volume
from .cinder.volume_snapshot import VolumeSnapshot
from .designate.dns_zone import Zone
from .designate.recordset import Recordset
from .glance.image import Image
from .keystone.identity_user import User
from .keystone.quota import Quota
from .manila.share import Share
from .manila.share_access_rule import ShareAccessRule
from .manila.share_network import ShareNetwork
from .manila.share_snapshot import ShareSnapshot
from .neutron.address_scope import AddressScope
from .neutron.floating_ip import FloatingIp
from .neutron.network import Network
from .neutron.port import Port
from .neutron.port_forwarding import PortForwarding
from .neutron.router import Router
from .neutron.router_interface import RouterInterface
from .neutron.security_group import SecurityGroup
from .neutron.security_group_rule import SecurityGroupRule
from .neutron.subnet import Subnet
from .neutron.trunk import Trunk
from .nova.keypair import Keypair
from .nova.server import Server
from .nova.server_action import ServerAction
from .nova.server_group import ServerGroup
from .nova.server_metadata import ServerMetadata
from .nova.server_volume import ServerVolume
from .octavia.lb_health_monitor import HealthMonitor
from .octavia.lb_listener import Listener
from .octavia.lb_member import Member
from .octavia.lb_pool import Pool
from .octavia.loadbalancer import LoadBalancer

RESOURCES = (
    Volume,
    VolumeSnapshot,
    Zone,
    Recordset,
    Image,
    User,
    Quota,
    Share,
    ShareAccessRule,
    ShareNetwork,
    ShareSnapshot,
    AddressScope,
    FloatingIp,
    Network,
    Port,
    PortForwarding,
    Router,
    RouterInterface,
    SecurityGroup,
    SecurityGroupRule,
    Subnet,
    Trunk,
    Keypair,
    Server,
    ServerAction,
    ServerGroup,
    ServerMetadata,
    ServerVolume,
    HealthMonitor,
    Listener,
    Member,
    Pool,
    LoadBalancer,
)
