---
- name: Keep the offices' addresses in one place
  converge.openstack.address_group:
    name: offices
    addresses:
      - 198.51.100.0/24
      - 203.0.113.7

- name: Let SSH in from there
  converge.openstack.security_group:
    name: bastion
    security_group_rules:
      - protocol: tcp
        port_range_min: 22
        port_range_max: 22
        remote_address_group: offices
      - direction: egress
