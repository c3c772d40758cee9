---
ancestor: null
releases:
  1.0.0:
    changes:
      release_summary: The first release. A task states what an OpenStack resource
        should be, and the module makes it so, with a dry run of a whole play, exact
        diffs and real waits, and without a state file. It manages Manila shares,
        Cinder volumes, Neutron ports, Octavia health monitors and Designate zones,
        and the 14 resources around them. It can export a project as a playbook, and
        takes the options of ``openstack.cloud`` where both have a module.
    fragments:
      - first.yml
    modules:
      - description: Manage a Designate zone
        name: dns_zone
        namespace: ''
      - description: List Designate zones
        name: dns_zone_info
        namespace: ''
      - description: Write a project as a playbook
        name: export
        namespace: ''
      - description: Manage the health monitor of an Octavia pool
        name: lb_health_monitor
        namespace: ''
      - description: List Octavia health monitors
        name: lb_health_monitor_info
        namespace: ''
      - description: Manage a listener of an Octavia load balancer
        name: lb_listener
        namespace: ''
      - description: List Octavia listeners
        name: lb_listener_info
        namespace: ''
      - description: Manage a member of an Octavia pool
        name: lb_member
        namespace: ''
      - description: List Octavia members
        name: lb_member_info
        namespace: ''
      - description: Manage a pool of an Octavia load balancer
        name: lb_pool
        namespace: ''
      - description: List Octavia pools
        name: lb_pool_info
        namespace: ''
      - description: Manage an Octavia load balancer
        name: loadbalancer
        namespace: ''
      - description: List Octavia load balancers
        name: loadbalancer_info
        namespace: ''
      - description: Manage a Neutron network
        name: network
        namespace: ''
      - description: List Neutron networks
        name: network_info
        namespace: ''
      - description: Manage a Neutron port
        name: port
        namespace: ''
      - description: List Neutron ports
        name: port_info
        namespace: ''
      - description: Manage the records of one name and type in a Designate zone
        name: recordset
        namespace: ''
      - description: List Designate recordsets
        name: recordset_info
        namespace: ''
      - description: Manage a Neutron security group
        name: security_group
        namespace: ''
      - description: List Neutron security groups
        name: security_group_info
        namespace: ''
      - description: Manage one rule of a Neutron security group
        name: security_group_rule
        namespace: ''
      - description: List Neutron security group rules
        name: security_group_rule_info
        namespace: ''
      - description: Attach a Cinder volume to a server
        name: server_volume
        namespace: ''
      - description: Manage a Manila share
        name: share
        namespace: ''
      - description: Manage who may mount a Manila share
        name: share_access_rule
        namespace: ''
      - description: List Manila access rules
        name: share_access_rule_info
        namespace: ''
      - description: List Manila shares
        name: share_info
        namespace: ''
      - description: Manage a Manila share network
        name: share_network
        namespace: ''
      - description: List Manila share networks
        name: share_network_info
        namespace: ''
      - description: Manage a snapshot of a Manila share
        name: share_snapshot
        namespace: ''
      - description: List Manila share snapshots
        name: share_snapshot_info
        namespace: ''
      - description: Manage a Neutron subnet
        name: subnet
        namespace: ''
      - description: List Neutron subnets
        name: subnet_info
        namespace: ''
      - description: Manage a Cinder volume
        name: volume
        namespace: ''
      - description: List Cinder volumes
        name: volume_info
        namespace: ''
      - description: Manage a snapshot of a Cinder volume
        name: volume_snapshot
        namespace: ''
      - description: List Cinder volume snapshots
        name: volume_snapshot_info
        namespace: ''
    plugins:
      callback:
        - description: End a run with the list of OpenStack resources that it changes
          name: plan
          namespace: null
    release_date: '2026-12-25'
