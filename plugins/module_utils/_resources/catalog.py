"""Every resource, for `export`: Ansible ships only what a module imports by name.

Written by `make generate`.
"""

from __future__ import annotations

from .dns_zone import Zone
from .lb_health_monitor import HealthMonitor
from .lb_listener import Listener
from .lb_member import Member
from .lb_pool import Pool
from .loadbalancer import LoadBalancer
from .network import Network
from .port import Port
from .recordset import Recordset
from .security_group import SecurityGroup
from .security_group_rule import SecurityGroupRule
from .server_volume import ServerVolume
from .share import Share
from .share_access_rule import ShareAccessRule
from .share_network import ShareNetwork
from .share_snapshot import ShareSnapshot
from .subnet import Subnet
from .volume import Volume
from .volume_snapshot import VolumeSnapshot

RESOURCES = (
    Zone,
    HealthMonitor,
    Listener,
    Member,
    Pool,
    LoadBalancer,
    Network,
    Port,
    Recordset,
    SecurityGroup,
    SecurityGroupRule,
    ServerVolume,
    Share,
    ShareAccessRule,
    ShareNetwork,
    ShareSnapshot,
    Subnet,
    Volume,
    VolumeSnapshot,
)
