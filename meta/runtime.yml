---
# Written by `make generate`.
requires_ansible: ">=2.16.0"
action_groups:
  openstack:
    - address_group
    - address_group_info
    - address_scope
    - address_scope_info
    - application_credential
    - application_credential_info
    - apply
    - auth
    - catalog_service
    - catalog_service_info
    - compute_flavor
    - compute_flavor_access
    - compute_flavor_info
    - dns_zone
    - dns_zone_info
    - endpoint
    - endpoint_info
    - export
    - floating_ip
    - floating_ip_info
    - group_assignment
    - host_aggregate
    - host_aggregate_info
    - identity_domain
    - identity_domain_info
    - identity_group
    - identity_group_info
    - identity_role
    - identity_role_info
    - identity_user
    - identity_user_info
    - image
    - image_info
    - keypair
    - keypair_info
    - lb_health_monitor
    - lb_health_monitor_info
    - lb_l7_policy
    - lb_l7_policy_info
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
    - neutron_rbac_policies_info
    - neutron_rbac_policy
    - neutron_rbac_policy_info
    - object
    - object_container
    - object_container_info
    - object_containers_info
    - object_info
    - object_sync
    - port
    - port_forwarding
    - port_forwarding_info
    - port_info
    - project
    - project_info
    - qos_policy
    - qos_policy_info
    - quota
    - recordset
    - recordset_info
    - role_assignment
    - role_assignment_info
    - router
    - router_info
    - router_interface
    - routers_info
    - secret
    - secret_container
    - secret_container_info
    - secret_info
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
    - share_replica
    - share_replica_info
    - share_security_service
    - share_security_service_info
    - share_snapshot
    - share_snapshot_info
    - share_type
    - share_type_access
    - share_type_info
    - stack
    - stack_info
    - subnet
    - subnet_info
    - subnet_pool
    - subnet_pool_info
    - subnets_info
    - trunk
    - trunk_info
    - volume
    - volume_backup
    - volume_backup_info
    - volume_info
    - volume_snapshot
    - volume_snapshot_info
    - volume_type
    - volume_type_access
    - volume_type_info
plugin_routing:
  action:
    networks_info:
      redirect: converge.openstack.network_info
    neutron_rbac_policies_info:
      redirect: converge.openstack.neutron_rbac_policy_info
    object_containers_info:
      redirect: converge.openstack.object_container_info
    routers_info:
      redirect: converge.openstack.router_info
    subnets_info:
      redirect: converge.openstack.subnet_info
  modules:
    networks_info:
      redirect: converge.openstack.network_info
    neutron_rbac_policies_info:
      redirect: converge.openstack.neutron_rbac_policy_info
    object_containers_info:
      redirect: converge.openstack.object_container_info
    routers_info:
      redirect: converge.openstack.router_info
    subnets_info:
      redirect: converge.openstack.subnet_info
