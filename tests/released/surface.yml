---
# What `ansible-doc --json` and meta/runtime.yml said at release 1.0.0 (commit 8ad42e2), less the private options.
# Playbooks rely on it, so never edit it to make a test pass.
redirects:
  networks_info: converge.openstack.network_info
  subnets_info: converge.openstack.subnet_info
callbacks:
  plan:
    options:
      json_path: {type: path, env: [{name: CONVERGE_PLAN_JSON}], ini: [{key: json_path, section:
        callback_converge_plan}]}
options_of_every_module:
  api_timeout: {type: int}
  auth: {type: dict}
  auth_type: {type: str}
  ca_cert: {type: path, aliases: [cacert]}
  client_cert: {type: path, aliases: [cert]}
  client_key: {type: path, aliases: [key]}
  cloud: {type: raw}
  interface: {type: str, choices: [public, internal, admin], aliases: [endpoint_type]}
  project: {type: str, aliases: [project_id, tenant_id]}
  region_name: {type: str, aliases: [region]}
  sdk_log_level: {type: str, default: INFO, choices: [INFO, DEBUG]}
  sdk_log_path: {type: path}
  timeout: {type: int, default: 600}
  validate_certs: {type: bool, aliases: [verify]}
  wait: {type: bool, default: true}
modules:
  dns_zone:
    options:
      allow_replace: {type: bool, default: false}
      attributes: {type: dict}
      description: {type: str}
      email: {type: str}
      id: {type: str}
      masters: {type: list, elements: str}
      name: {type: str}
      state: {type: str, default: present, choices: [present, absent]}
      ttl: {type: int}
      type: {type: str, aliases: [zone_type]}
      value_specs: {type: dict}
    results:
      action: []
      changed_options: []
      resource: []
      zone: [action, attributes, created_at, description, email, id, is_shared, links, masters, name, pool_id,
        project_id, region, serial, status, transferred_at, ttl, type, updated_at]
  dns_zone_info:
    options:
      all_projects: {type: bool, default: false}
      description: {type: str}
      email: {type: str}
      filters: {type: dict}
      name: {type: str}
      ttl: {type: int}
      type: {type: str, aliases: [zone_type]}
    results:
      zones: [action, attributes, created_at, description, email, id, is_shared, links, masters, name, pool_id,
        project_id, region, serial, status, transferred_at, ttl, type, updated_at]
  export:
    options:
      dest: {type: path, required: true}
      kinds: {type: list, elements: str}
    results:
      backup_file: []
      dest: []
      left_out: []
      task_count: []
  lb_health_monitor:
    options:
      allow_replace: {type: bool, default: false}
      delay: {type: int}
      domain_name: {type: str}
      expected_codes: {type: str}
      health_monitor_timeout: {type: int, aliases: [resp_timeout]}
      http_method: {type: str}
      http_version: {type: str}
      id: {type: str}
      is_admin_state_up: {type: bool, aliases: [admin_state_up]}
      load_balancer: {type: str, aliases: [loadbalancer]}
      max_retries: {type: int}
      max_retries_down: {type: int}
      name: {type: str}
      pool: {type: str, aliases: [pool_id]}
      state: {type: str, default: present, choices: [present, absent]}
      tags: {type: list, elements: str}
      type: {type: str}
      url_path: {type: str}
    results:
      action: []
      changed_options: []
      health_monitor: [created_at, delay, domain_name, expected_codes, http_method, http_version, id, is_admin_state_up,
        max_retries, max_retries_down, name, operating_status, pool_id, pools, project_id, provisioning_status, region,
        tags, timeout, type, updated_at, url_path]
      resource: []
  lb_health_monitor_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      load_balancer: {type: str, aliases: [loadbalancer]}
      name: {type: str}
      pool: {type: str, aliases: [pool_id]}
    results:
      health_monitors: [created_at, delay, domain_name, expected_codes, http_method, http_version, id,
        is_admin_state_up, max_retries, max_retries_down, name, operating_status, pool_id, pools, project_id,
        provisioning_status, region, tags, timeout, type, updated_at, url_path]
  lb_listener:
    options:
      allow_replace: {type: bool, default: false}
      allowed_cidrs: {type: list, elements: str}
      connection_limit: {type: int}
      default_tls_container_ref: {type: str}
      description: {type: str}
      id: {type: str}
      insert_headers: {type: dict}
      is_admin_state_up: {type: bool, aliases: [admin_state_up]}
      load_balancer: {type: str, aliases: [loadbalancer]}
      name: {type: str}
      protocol: {type: str}
      protocol_port: {type: int}
      sni_container_refs: {type: list, elements: str}
      state: {type: str, default: present, choices: [present, absent]}
      tags: {type: list, elements: str}
      timeout_client_data: {type: int}
      timeout_member_connect: {type: int}
      timeout_member_data: {type: int}
    results:
      action: []
      changed_options: []
      listener: [allowed_cidrs, alpn_protocols, connection_limit, created_at, default_pool, default_pool_id,
        default_tls_container_ref, description, hsts_max_age, id, insert_headers, is_admin_state_up,
        is_hsts_include_subdomains, is_hsts_preload, l7_policies, load_balancer_id, load_balancers, name,
        operating_status, project_id, protocol, protocol_port, provisioning_status, region, sni_container_refs, tags,
        timeout_client_data, timeout_member_connect, timeout_member_data, timeout_tcp_inspect, tls_ciphers,
        tls_versions, updated_at]
      rbac_listener: []
      resource: []
  lb_listener_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      load_balancer: {type: str, aliases: [loadbalancer]}
      name: {type: str}
    results:
      listeners: [allowed_cidrs, alpn_protocols, connection_limit, created_at, default_pool, default_pool_id,
        default_tls_container_ref, description, hsts_max_age, id, insert_headers, is_admin_state_up,
        is_hsts_include_subdomains, is_hsts_preload, l7_policies, load_balancer_id, load_balancers, name,
        operating_status, project_id, protocol, protocol_port, provisioning_status, region, sni_container_refs, tags,
        timeout_client_data, timeout_member_connect, timeout_member_data, timeout_tcp_inspect, tls_ciphers,
        tls_versions, updated_at]
  lb_member:
    options:
      address: {type: str}
      allow_replace: {type: bool, default: false}
      backup: {type: bool}
      id: {type: str}
      is_admin_state_up: {type: bool, aliases: [admin_state_up]}
      load_balancer: {type: str, aliases: [loadbalancer]}
      monitor_address: {type: str}
      monitor_port: {type: int}
      name: {type: str}
      pool: {type: str, aliases: [pool_id]}
      protocol_port: {type: int}
      state: {type: str, default: present, choices: [present, absent]}
      subnet: {type: str, aliases: [subnet_id]}
      tags: {type: list, elements: str}
      weight: {type: int}
    results:
      action: []
      changed_options: []
      member: [address, backup, created_at, id, is_admin_state_up, monitor_address, monitor_port, name,
        operating_status, pool_id, project_id, protocol_port, provisioning_status, region, subnet_id, tags, updated_at,
        weight]
      pool: [alpn_protocols, created_at, description, health_monitor_id, id, is_admin_state_up, lb_algorithm,
        listener_id, listeners, loadbalancer_id, loadbalancers, members, name, operating_status, project_id, protocol,
        provisioning_status, region, session_persistence, tags, tls_ciphers, tls_enabled, tls_versions, updated_at]
      resource: []
  lb_member_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      load_balancer: {type: str, aliases: [loadbalancer]}
      name: {type: str}
      pool: {type: str, aliases: [pool_id]}
    results:
      members: [address, backup, created_at, id, is_admin_state_up, monitor_address, monitor_port, name,
        operating_status, pool_id, project_id, protocol_port, provisioning_status, region, subnet_id, tags, updated_at,
        weight]
  lb_pool:
    options:
      allow_replace: {type: bool, default: false}
      description: {type: str}
      id: {type: str}
      is_admin_state_up: {type: bool, aliases: [admin_state_up]}
      lb_algorithm: {type: str}
      listener: {type: str}
      load_balancer: {type: str, aliases: [loadbalancer]}
      name: {type: str}
      protocol: {type: str}
      session_persistence: {type: dict}
      session_persistence.cookie_name: {type: str}
      session_persistence.persistence_granularity: {type: str}
      session_persistence.persistence_timeout: {type: int}
      session_persistence.type: {type: str}
      state: {type: str, default: present, choices: [present, absent]}
      tags: {type: list, elements: str}
    results:
      action: []
      changed_options: []
      pool: [alpn_protocols, created_at, description, health_monitor_id, id, is_admin_state_up, lb_algorithm,
        listener_id, listeners, loadbalancer_id, loadbalancers, members, name, operating_status, project_id, protocol,
        provisioning_status, region, session_persistence, tags, tls_ciphers, tls_enabled, tls_versions, updated_at]
      resource: []
  lb_pool_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      listener: {type: str}
      load_balancer: {type: str, aliases: [loadbalancer]}
      name: {type: str}
    results:
      pools: [alpn_protocols, created_at, description, health_monitor_id, id, is_admin_state_up, lb_algorithm,
        listener_id, listeners, loadbalancer_id, loadbalancers, members, name, operating_status, project_id, protocol,
        provisioning_status, region, session_persistence, tags, tls_ciphers, tls_enabled, tls_versions, updated_at]
  loadbalancer:
    options:
      allow_replace: {type: bool, default: false}
      assign_floating_ip: {type: bool, aliases: [auto_public_ip]}
      availability_zone: {type: str}
      cascade: {type: bool, default: true}
      delete_floating_ip: {type: bool, default: false, aliases: [delete_public_ip]}
      description: {type: str}
      flavor: {type: str}
      floating_ip_address: {type: str, aliases: [public_ip_address]}
      floating_ip_network: {type: str, aliases: [public_network]}
      id: {type: str}
      is_admin_state_up: {type: bool, aliases: [admin_state_up]}
      name: {type: str}
      provider: {type: str}
      state: {type: str, default: present, choices: [present, absent]}
      tags: {type: list, elements: str}
      vip_address: {type: str}
      vip_network: {type: str}
      vip_port: {type: str}
      vip_subnet: {type: str}
    results:
      action: []
      changed_options: []
      floating_ip: [created_at, description, dns_domain, dns_name, fixed_ip_address, floating_ip_address,
        floating_network_id, id, name, port_details, port_id, project_id, qos_policy_id, region, revision_number,
        router_id, status, subnet_id, tags, tenant_id, updated_at]
      load_balancer: [additional_vips, availability_zone, created_at, description, flavor_id, id, is_admin_state_up,
        listeners, name, operating_status, pools, project_id, provider, provisioning_status, region, tags, updated_at,
        vip_address, vip_network_id, vip_port_id, vip_qos_policy_id, vip_subnet_id]
      resource: []
  loadbalancer_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      name: {type: str}
    results:
      load_balancers: [additional_vips, availability_zone, created_at, description, flavor_id, id, is_admin_state_up,
        listeners, name, operating_status, pools, project_id, provider, provisioning_status, region, tags, updated_at,
        vip_address, vip_network_id, vip_port_id, vip_qos_policy_id, vip_subnet_id]
  network:
    options:
      admin_state_up: {type: bool}
      allow_replace: {type: bool, default: false}
      description: {type: str}
      dns_domain: {type: str}
      external: {type: bool}
      id: {type: str}
      is_default: {type: bool}
      is_vlan_transparent: {type: bool}
      mtu: {type: int, aliases: [mtu_size]}
      name: {type: str}
      port_security_enabled: {type: bool}
      provider_network_type: {type: str}
      provider_physical_network: {type: str}
      provider_segmentation_id: {type: int}
      shared: {type: bool}
      state: {type: str, default: present, choices: [present, absent]}
      tags: {type: list, elements: str}
      value_specs: {type: dict}
    results:
      action: []
      changed_options: []
      id: []
      network: [availability_zone_hints, availability_zones, created_at, description, dns_domain, id,
        ipv4_address_scope_id, ipv6_address_scope_id, is_admin_state_up, is_default, is_port_security_enabled,
        is_router_external, is_shared, is_vlan_transparent, mtu, name, project_id, provider_network_type,
        provider_physical_network, provider_segmentation_id, qos_policy_id, region, revision_number, segments, status,
        subnet_ids, tags, tenant_id, updated_at]
      resource: []
  network_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      name: {type: str}
    results:
      networks: [availability_zone_hints, availability_zones, created_at, description, dns_domain, id,
        ipv4_address_scope_id, ipv6_address_scope_id, is_admin_state_up, is_default, is_port_security_enabled,
        is_router_external, is_shared, is_vlan_transparent, mtu, name, project_id, provider_network_type,
        provider_physical_network, provider_segmentation_id, qos_policy_id, region, revision_number, segments, status,
        subnet_ids, tags, tenant_id, updated_at]
  port:
    options:
      allow_replace: {type: bool, default: false}
      allowed_address_pairs: {type: list, elements: dict}
      allowed_address_pairs.ip_address: {type: str, required: true}
      allowed_address_pairs.mac_address: {type: str}
      binding_host_id: {type: str}
      binding_profile: {type: dict}
      binding_vnic_type: {type: str, aliases: [vnic_type]}
      description: {type: str}
      device_id: {type: str}
      device_owner: {type: str}
      dns_domain: {type: str}
      dns_name: {type: str}
      extra_dhcp_opts: {type: list, elements: dict}
      extra_dhcp_opts.ip_version: {type: int}
      extra_dhcp_opts.opt_name: {type: str, required: true}
      extra_dhcp_opts.opt_value: {type: str, required: true}
      fixed_ips: {type: list, elements: dict, aliases: [fixed_ip]}
      fixed_ips.ip_address: {type: str}
      fixed_ips.subnet: {type: str, aliases: [subnet_id]}
      id: {type: str}
      is_admin_state_up: {type: bool, aliases: [admin_state_up]}
      is_port_security_enabled: {type: bool, aliases: [port_security_enabled]}
      mac_address: {type: str}
      name: {type: str}
      network: {type: str, aliases: [network_id]}
      no_security_groups: {type: bool}
      qos_policy: {type: str}
      security_groups: {type: list, elements: str, aliases: [security_group_ids]}
      state: {type: str, default: present, choices: [present, absent]}
      tags: {type: list, elements: str}
      value_specs: {type: dict}
    results:
      action: []
      changed_options: []
      port: [all_fixed_ips, allowed_address_pairs, binding_host_id, binding_profile, binding_vif_details,
        binding_vif_type, binding_vnic_type, created_at, data_plane_status, description, device_id, device_owner,
        device_profile, dns_assignment, dns_domain, dns_name, extra_dhcp_opts, fixed_ips, id, ip_allocation,
        is_admin_state_up, is_port_security_enabled, mac_address, name, network_id, numa_affinity_policy, project_id,
        propagate_uplink_status, qos_network_policy_id, qos_policy_id, region, resource_request, revision_number,
        security_group_ids, status, tags, tenant_id, trunk_details, updated_at]
      resource: []
  port_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      name: {type: str, aliases: [port]}
      network: {type: str, aliases: [network_id]}
    results:
      ports: [all_fixed_ips, allowed_address_pairs, binding_host_id, binding_profile, binding_vif_details,
        binding_vif_type, binding_vnic_type, created_at, data_plane_status, description, device_id, device_owner,
        device_profile, dns_assignment, dns_domain, dns_name, extra_dhcp_opts, fixed_ips, id, ip_allocation,
        is_admin_state_up, is_port_security_enabled, mac_address, name, network_id, numa_affinity_policy, project_id,
        propagate_uplink_status, qos_network_policy_id, qos_policy_id, region, resource_request, revision_number,
        security_group_ids, status, tags, tenant_id, trunk_details, updated_at]
  recordset:
    options:
      allow_replace: {type: bool, default: false}
      description: {type: str}
      id: {type: str}
      inherit_ttl: {type: bool}
      name: {type: str}
      records: {type: list, elements: str}
      recordset_type: {type: str, aliases: [type]}
      state: {type: str, default: present, choices: [present, absent]}
      ttl: {type: int}
      zone: {type: str}
    results:
      action: []
      changed_options: []
      recordset: [action, created_at, description, id, links, name, project_id, records, region, status, ttl, type,
        updated_at, zone_id, zone_name]
      resource: []
  recordset_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      name: {type: str}
      recordset_type: {type: str, aliases: [type]}
      zone: {type: str}
    results:
      recordsets: [action, created_at, description, id, links, name, project_id, records, region, status, ttl, type,
        updated_at, zone_id, zone_name]
  security_group:
    options:
      allow_replace: {type: bool, default: false}
      description: {type: str}
      id: {type: str}
      name: {type: str}
      security_group_rules: {type: list, elements: dict}
      security_group_rules.description: {type: str}
      security_group_rules.direction: {type: str}
      security_group_rules.ether_type: {type: str, aliases: [ethertype]}
      security_group_rules.port_range_max: {type: int}
      security_group_rules.port_range_min: {type: int}
      security_group_rules.protocol: {type: str}
      security_group_rules.remote_group: {type: str}
      security_group_rules.remote_ip_prefix: {type: str}
      state: {type: str, default: present, choices: [present, absent]}
      stateful: {type: bool}
      tags: {type: list, elements: str}
      value_specs: {type: dict}
    results:
      action: []
      changed_options: []
      resource: []
      security_group: [created_at, description, id, is_shared, name, project_id, region, revision_number,
        security_group_rules, stateful, tags, tenant_id, updated_at]
  security_group_info:
    options:
      all_projects: {type: bool, default: false}
      any_tags: {type: list, elements: str}
      description: {type: str}
      filters: {type: dict}
      name: {type: str}
      not_any_tags: {type: list, elements: str}
      not_tags: {type: list, elements: str}
      revision_number: {type: int}
      tags: {type: list, elements: str}
    results:
      security_groups: [created_at, description, id, is_shared, name, project_id, region, revision_number,
        security_group_rules, stateful, tags, tenant_id, updated_at]
  security_group_rule:
    options:
      allow_replace: {type: bool, default: false}
      description: {type: str}
      direction: {type: str}
      ether_type: {type: str, aliases: [ethertype]}
      id: {type: str}
      port_range_max: {type: int}
      port_range_min: {type: int}
      protocol: {type: str}
      remote_group: {type: str}
      remote_ip_prefix: {type: str}
      security_group: {type: str}
      state: {type: str, default: present, choices: [present, absent]}
      value_specs: {type: dict}
    results:
      action: []
      changed_options: []
      resource: []
      rule: [created_at, description, direction, ether_type, id, name, port_range_max, port_range_min, project_id,
        protocol, region, remote_address_group_id, remote_group_id, remote_ip_prefix, revision_number,
        security_group_id, tags, tenant_id, updated_at]
  security_group_rule_info:
    options:
      all_projects: {type: bool, default: false}
      description: {type: str}
      direction: {type: str}
      ether_type: {type: str, aliases: [ethertype]}
      filters: {type: dict}
      id: {type: str, aliases: [rule]}
      name: {type: str}
      port_range_max: {type: int}
      port_range_min: {type: int}
      protocol: {type: str}
      remote_group: {type: str}
      remote_ip_prefix: {type: str}
      revision_number: {type: int}
      security_group: {type: str}
    results:
      security_group_rules: [created_at, description, direction, ether_type, id, name, port_range_max, port_range_min,
        project_id, protocol, region, remote_address_group_id, remote_group_id, remote_ip_prefix, revision_number,
        security_group_id, tags, tenant_id, updated_at]
  server_volume:
    options:
      allow_replace: {type: bool, default: false}
      delete_on_termination: {type: bool}
      device: {type: str}
      server: {type: str}
      state: {type: str, default: present, choices: [present, absent]}
      volume: {type: str}
    results:
      action: []
      changed_options: []
      resource: []
      volume: [attachments, availability_zone, backup_id, cluster_name, consistency_group_id, consumes_quota,
        created_at, description, encryption_key_id, extended_replication_status, group_id, host, id, image_id,
        is_bootable, is_encrypted, is_multiattach, metadata, migration_id, migration_status, name, project_id,
        provider_id, region, replication_driver_data, replication_status, scheduler_hints, service_uuid, shared_targets,
        size, snapshot_id, source_volume_id, status, updated_at, user_id, volume_image_metadata, volume_type,
        volume_type_id]
  share:
    options:
      allow_replace: {type: bool, default: false}
      availability_zone: {type: str}
      description: {type: str}
      id: {type: str}
      is_public: {type: bool}
      metadata: {type: dict}
      name: {type: str}
      purge_metadata: {type: bool, default: false}
      share_network: {type: str, aliases: [share_network_id]}
      share_protocol: {type: str, aliases: [share_proto]}
      share_type: {type: str}
      size: {type: int}
      snapshot: {type: str, aliases: [snapshot_id]}
      state: {type: str, default: present, choices: [present, absent]}
    results:
      action: []
      changed_options: []
      resource: []
      share: [access_rules_status, availability_zone, created_at, description, display_description, display_name,
        export_locations, has_replicas, host, id, is_creating_new_share_from_snapshot_supported,
        is_mounting_snapshot_supported, is_public, is_replicated, is_reverting_to_snapshot_supported,
        is_snapshot_supported, metadata, name, progress, project_id, region, replication_type, share_group_id,
        share_network_id, share_protocol, share_server_id, share_type, share_type_name, size, snapshot_id,
        source_share_group_snapshot_member_id, status, task_state, user_id]
  share_access_rule:
    options:
      access_level: {type: str}
      access_to: {type: str}
      access_type: {type: str}
      allow_replace: {type: bool, default: false}
      id: {type: str}
      metadata: {type: dict}
      purge_metadata: {type: bool, default: false}
      return_access_key: {type: bool, default: false}
      share: {type: str}
      state: {type: str, default: present, choices: [present, absent]}
    results:
      access_rule: [access_key, access_level, access_to, access_type, created_at, id, metadata, region, share_id, state,
        updated_at]
      action: []
      changed_options: []
      resource: []
  share_access_rule_info:
    options:
      access_to: {type: str}
      access_type: {type: str}
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      name: {type: str}
      return_access_key: {type: bool, default: false}
      share: {type: str}
    results:
      access_rules: [access_key, access_level, access_to, access_type, created_at, id, metadata, region, share_id,
        state, updated_at]
  share_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      name: {type: str}
      share_network: {type: str, aliases: [share_network_id]}
    results:
      shares: [access_rules_status, availability_zone, created_at, description, display_description, display_name,
        export_locations, has_replicas, host, id, is_creating_new_share_from_snapshot_supported,
        is_mounting_snapshot_supported, is_public, is_replicated, is_reverting_to_snapshot_supported,
        is_snapshot_supported, metadata, name, progress, project_id, region, replication_type, share_group_id,
        share_network_id, share_protocol, share_server_id, share_type, share_type_name, size, snapshot_id,
        source_share_group_snapshot_member_id, status, task_state, user_id]
  share_network:
    options:
      allow_replace: {type: bool, default: false}
      availability_zone: {type: str}
      description: {type: str}
      id: {type: str}
      name: {type: str}
      network: {type: str}
      state: {type: str, default: present, choices: [present, absent]}
      subnet: {type: str}
    results:
      action: []
      changed_options: []
      resource: []
      share_network: [availability_zone, created_at, description, id, name, neutron_net_id, neutron_subnet_id,
        project_id, region, share_network_subnets, updated_at]
  share_network_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      name: {type: str}
      network: {type: str}
    results:
      share_networks: [availability_zone, created_at, description, id, name, neutron_net_id, neutron_subnet_id,
        project_id, region, share_network_subnets, updated_at]
  share_snapshot:
    options:
      allow_replace: {type: bool, default: false}
      description: {type: str}
      force: {type: bool, default: false}
      id: {type: str}
      name: {type: str}
      share: {type: str}
      state: {type: str, default: present, choices: [present, absent]}
    results:
      action: []
      changed_options: []
      resource: []
      snapshot: [created_at, description, display_description, display_name, id, metadata, name, project_id, region,
        share_id, share_proto, share_size, size, status, user_id]
  share_snapshot_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      name: {type: str}
      share: {type: str}
    results:
      snapshots: [created_at, description, display_description, display_name, id, metadata, name, project_id, region,
        share_id, share_proto, share_size, size, status, user_id]
  subnet:
    options:
      allocation_pool_end: {type: str}
      allocation_pool_start: {type: str}
      allocation_pools: {type: list, elements: dict}
      allocation_pools.end: {type: str, required: true}
      allocation_pools.start: {type: str, required: true}
      allow_replace: {type: bool, default: false}
      cidr: {type: str}
      description: {type: str}
      disable_gateway_ip: {type: bool, aliases: [no_gateway_ip]}
      dns_nameservers: {type: list, elements: str}
      extra_attrs: {type: dict, aliases: [extra_specs]}
      gateway_ip: {type: str}
      host_routes: {type: list, elements: dict}
      host_routes.destination: {type: str, required: true}
      host_routes.nexthop: {type: str, required: true}
      id: {type: str}
      ip_version: {type: int}
      ipv6_address_mode: {type: str}
      ipv6_ra_mode: {type: str}
      is_dhcp_enabled: {type: bool, aliases: [enable_dhcp]}
      name: {type: str}
      network: {type: str, aliases: [network_name]}
      network_segment: {type: str}
      prefix_length: {type: int}
      state: {type: str, default: present, choices: [present, absent]}
      subnet_pool: {type: str}
      tags: {type: list, elements: str}
      use_default_subnet_pool: {type: bool, aliases: [use_default_subnetpool]}
      value_specs: {type: dict}
    results:
      action: []
      changed_options: []
      id: []
      resource: []
      subnet: [allocation_pools, cidr, created_at, description, dns_nameservers, dns_publish_fixed_ip, gateway_ip,
        host_routes, id, ip_version, ipv6_address_mode, ipv6_ra_mode, is_dhcp_enabled, name, network_id, prefix_length,
        project_id, region, revision_number, segment_id, service_types, subnet_pool_id, tags, tenant_id, updated_at,
        use_default_subnet_pool]
  subnet_info:
    options:
      all_projects: {type: bool, default: false}
      filters: {type: dict}
      name: {type: str, aliases: [subnet]}
      network: {type: str, aliases: [network_name]}
    results:
      subnets: [allocation_pools, cidr, created_at, description, dns_nameservers, dns_publish_fixed_ip, gateway_ip,
        host_routes, id, ip_version, ipv6_address_mode, ipv6_ra_mode, is_dhcp_enabled, name, network_id, prefix_length,
        project_id, region, revision_number, segment_id, service_types, subnet_pool_id, tags, tenant_id, updated_at,
        use_default_subnet_pool]
  volume:
    options:
      allow_replace: {type: bool, default: false}
      availability_zone: {type: str}
      cascade: {type: bool, default: false}
      consistency_group_id: {type: str}
      description: {type: str, aliases: [display_description]}
      detach: {type: bool, default: false}
      id: {type: str}
      image: {type: str, aliases: [image_id]}
      is_bootable: {type: bool, aliases: [bootable]}
      is_multiattach: {type: bool}
      metadata: {type: dict}
      migration_policy: {type: str, default: never}
      name: {type: str, aliases: [display_name]}
      purge_metadata: {type: bool, default: false}
      scheduler_hints: {type: dict}
      size: {type: int}
      snapshot: {type: str, aliases: [snapshot_id]}
      state: {type: str, default: present, choices: [present, absent]}
      volume: {type: str, aliases: [source_vol_id]}
      volume_type: {type: str}
    results:
      action: []
      changed_options: []
      resource: []
      volume: [attachments, availability_zone, backup_id, cluster_name, consistency_group_id, consumes_quota,
        created_at, description, encryption_key_id, extended_replication_status, group_id, host, id, image_id,
        is_bootable, is_encrypted, is_multiattach, metadata, migration_id, migration_status, name, project_id,
        provider_id, region, replication_driver_data, replication_status, scheduler_hints, service_uuid, shared_targets,
        size, snapshot_id, source_volume_id, status, updated_at, user_id, volume_image_metadata, volume_type,
        volume_type_id]
  volume_info:
    options:
      all_projects: {type: bool, default: false}
      details: {type: bool}
      filters: {type: dict}
      name: {type: str}
      status: {type: str}
    results:
      volumes: [attachments, availability_zone, backup_id, cluster_name, consistency_group_id, consumes_quota,
        created_at, description, encryption_key_id, extended_replication_status, group_id, host, id, image_id,
        is_bootable, is_encrypted, is_multiattach, metadata, migration_id, migration_status, name, project_id,
        provider_id, region, replication_driver_data, replication_status, scheduler_hints, service_uuid, shared_targets,
        size, snapshot_id, source_volume_id, status, updated_at, user_id, volume_image_metadata, volume_type,
        volume_type_id]
  volume_snapshot:
    options:
      allow_replace: {type: bool, default: false}
      description: {type: str, aliases: [display_description]}
      force: {type: bool, default: false}
      id: {type: str}
      metadata: {type: dict}
      name: {type: str, aliases: [display_name]}
      purge_metadata: {type: bool, default: false}
      state: {type: str, default: present, choices: [present, absent]}
      volume: {type: str}
    results:
      action: []
      changed_options: []
      resource: []
      snapshot: []
      volume_snapshot: [consumes_quota, created_at, description, group_snapshot_id, id, is_forced, metadata, name,
        progress, project_id, region, size, status, updated_at, user_id, volume_id]
  volume_snapshot_info:
    options:
      all_projects: {type: bool, default: false}
      details: {type: bool}
      filters: {type: dict}
      name: {type: str}
      status: {type: str}
      volume: {type: str}
    results:
      volume_snapshots: [consumes_quota, created_at, description, group_snapshot_id, id, is_forced, metadata, name,
        progress, project_id, region, size, status, updated_at, user_id, volume_id]
