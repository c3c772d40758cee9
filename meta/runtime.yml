---
# Written by `make generate`.
requires_ansible: ">=2.16.0"
action_groups:
  openstack:
    - address_scope
    - address_scope_info
    - apply
    - dns_zone
    - dns_zone_info
    - export
    - floating_ip
    - floating_ip_info
    - identity_user
    - identity_user_info
    - image
    - image_info
    - keypair
    - keypair_info
    - lb_health_monitor
    - lb_health_monitor_info
    - lb_listener
    - lb_listener_info
    - lb_member
    - lb_member_info
    - lb_pool
    - lb_pool_info
    - loadbalancer
    - loadbalancer_info
    - network
    - network_info
    - networks_info
    - port
    - port_forwarding
    - port_forwarding_info
    - port_info
    - quota
    - recordset
    - recordset_info
    - router
    - router_info
    - router_interface
    - routers_info
    - security_group
    - security_group_info
    - security_group_rule
    - security_group_rule_info
    - server
    - server_action
    - server_group
    - server_group_info
    - server_info
    - server_metadata
    - server_volume
    - share
    - share_access_rule
    - share_access_rule_info
    - share_info
    - share_network
    - share_network_info
    - share_snapshot
    - share_snapshot_info
    - subnet
    - subnet_info
    - subnets_info
    - trunk
    - trunk_info
    - volume
    - volume_info
    - volume_snapshot
    - volume_snapshot_info
plugin_routing:
  action:
    networks_info:
      redirect: converge.openstack.network_info
    routers_info:
      redirect: converge.openstack.router_info
    subnets_info:
      redirect: converge.openstack.subnet_info
  modules:
    networks_info:
      redirect: converge.openstack.network_info
    routers_info:
      redirect: converge.openstack.router_info
    subnets_info:
      redirect: converge.openstack.subnet_info
