---
- name: List the mappings
  converge.openstack.federation_mapping_info:
    cloud: admin
  register: found
