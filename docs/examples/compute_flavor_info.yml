---
- name: Look up the flavors with two processors and at most 4 GB
  converge.openstack.compute_flavor_info:
    vcpus: 2
    ram: "<=4096"
  register: found
