---
- name: List the identity providers
  converge.openstack.federation_idp_info:
    cloud: admin
  register: found
