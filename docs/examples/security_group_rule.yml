---
- name: Let SSH in from the office
  converge.openstack.security_group_rule:
    security_group: default
    protocol: tcp
    port_range_min: 22
    port_range_max: 22
    remote_ip_prefix: 198.51.100.0/24
