---
- name: Look up the disabled projects of a domain
  converge.openstack.project_info:
    cloud: admin
    domain: default
    filters:
      is_enabled: false
  register: found
