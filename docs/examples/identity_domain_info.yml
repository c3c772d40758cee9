---
- name: List the domains
  converge.openstack.identity_domain_info:
    cloud: admin
  register: found
