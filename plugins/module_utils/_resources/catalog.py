"""Every resource, for the modules that need them all: Ansible ships only what is imported by name.

Written by `make generate`.
"""

from __future__ import annotations

from .barbican.secret import Secret
from .barbican.secret_container import SecretContainer
from .cinder.volume import Volume
from .cinder.volume_backup import VolumeBackup
from .cinder.volume_image_metadata import VolumeImageMetadata
from .cinder.volume_manage import VolumeManage
from .cinder.volume_retype import VolumeRetype
from .cinder.volume_service_info import VolumeService
from .cinder.volume_snapshot import VolumeSnapshot
from .cinder.volume_type import VolumeType
from .cinder.volume_type_access import VolumeTypeAccess
from .cinder.volume_type_encryption import VolumeTypeEncryption
from .designate.dns_zone import Zone
from .designate.recordset import Recordset
from .glance.image import Image
from .heat.stack import Stack
from .ironic.baremetal_deploy_template import BaremetalDeployTemplate
from .ironic.baremetal_inspect import BaremetalInspect
from .ironic.baremetal_node import BaremetalNode
from .ironic.baremetal_node_action import BaremetalNodeAction
from .ironic.baremetal_port import BaremetalPort
from .ironic.baremetal_port_group import BaremetalPortGroup
from .keystone.application_credential import ApplicationCredential
from .keystone.catalog_service import CatalogService
from .keystone.endpoint import CatalogEndpoint
from .keystone.federation_idp import IdentityProvider
from .keystone.federation_mapping import Mapping
from .keystone.group_assignment import GroupAssignment
from .keystone.identity_domain import Domain
from .keystone.identity_group import Group
from .keystone.identity_role import Role
from .keystone.identity_user import User
from .keystone.keystone_federation_protocol import FederationProtocol
from .keystone.project import Project
from .keystone.quota import Quota
from .keystone.role_assignment import RoleAssignment
from .magnum.coe_cluster import Cluster
from .magnum.coe_cluster_template import ClusterTemplate
from .manila.share import Share
from .manila.share_access_rule import ShareAccessRule
from .manila.share_network import ShareNetwork
from .manila.share_replica import ShareReplica
from .manila.share_security_service import ShareSecurityService
from .manila.share_snapshot import ShareSnapshot
from .manila.share_type import ShareType
from .manila.share_type_access import ShareTypeAccess
from .neutron.address_group import AddressGroup
from .neutron.address_scope import AddressScope
from .neutron.floating_ip import FloatingIp
from .neutron.network import Network
from .neutron.network_segment import NetworkSegment
from .neutron.neutron_rbac_policy import RbacPolicy
from .neutron.port import Port
from .neutron.port_forwarding import PortForwarding
from .neutron.qos_policy import QosPolicy
from .neutron.router import Router
from .neutron.router_interface import RouterInterface
from .neutron.security_group import SecurityGroup
from .neutron.security_group_rule import SecurityGroupRule
from .neutron.subnet import Subnet
from .neutron.subnet_pool import SubnetPool
from .neutron.trunk import Trunk
from .nova.compute_flavor import Flavor
from .nova.compute_flavor_access import FlavorAccess
from .nova.compute_service import ComputeService
from .nova.host_aggregate import HostAggregate
from .nova.keypair import Keypair
from .nova.server import Server
from .nova.server_action import ServerAction
from .nova.server_group import ServerGroup
from .nova.server_metadata import ServerMetadata
from .nova.server_volume import ServerVolume
from .octavia.lb_health_monitor import HealthMonitor
from .octavia.lb_l7_policy import L7Policy
from .octavia.lb_listener import Listener
from .octavia.lb_member import Member
from .octavia.lb_pool import Pool
from .octavia.loadbalancer import LoadBalancer
from .placement.trait import Trait
from .swift.object import StoredObject
from .swift.object_container import Container
from .swift.object_sync import ObjectSync

RESOURCES = (
    Secret,
    SecretContainer,
    Volume,
    VolumeBackup,
    VolumeImageMetadata,
    VolumeManage,
    VolumeRetype,
    VolumeService,
    VolumeSnapshot,
    VolumeType,
    VolumeTypeAccess,
    VolumeTypeEncryption,
    Zone,
    Recordset,
    Image,
    Stack,
    BaremetalDeployTemplate,
    BaremetalInspect,
    BaremetalNode,
    BaremetalNodeAction,
    BaremetalPort,
    BaremetalPortGroup,
    ApplicationCredential,
    CatalogService,
    CatalogEndpoint,
    IdentityProvider,
    Mapping,
    GroupAssignment,
    Domain,
    Group,
    Role,
    User,
    FederationProtocol,
    Project,
    Quota,
    RoleAssignment,
    Cluster,
    ClusterTemplate,
    Share,
    ShareAccessRule,
    ShareNetwork,
    ShareReplica,
    ShareSecurityService,
    ShareSnapshot,
    ShareType,
    ShareTypeAccess,
    AddressGroup,
    AddressScope,
    FloatingIp,
    Network,
    NetworkSegment,
    RbacPolicy,
    Port,
    PortForwarding,
    QosPolicy,
    Router,
    RouterInterface,
    SecurityGroup,
    SecurityGroupRule,
    Subnet,
    SubnetPool,
    Trunk,
    Flavor,
    FlavorAccess,
    ComputeService,
    HostAggregate,
    Keypair,
    Server,
    ServerAction,
    ServerGroup,
    ServerMetadata,
    ServerVolume,
    HealthMonitor,
    L7Policy,
    Listener,
    Member,
    Pool,
    LoadBalancer,
    Trait,
    StoredObject,
    Container,
    ObjectSync,
)
