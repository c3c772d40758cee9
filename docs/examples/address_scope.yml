---
- name: Provide an address scope
  converge.openstack.address_scope:
    name: campus
    ip_version: 6
