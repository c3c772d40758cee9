---
- name: Provide a pool that hands out subnets of 256 addresses
  converge.openstack.subnet_pool:
    name: teams
    prefixes: [10.64.0.0/16]
    default_prefix_length: 24
