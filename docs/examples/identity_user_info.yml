---
- name: Look up the disabled users of a domain
  converge.openstack.identity_user_info:
    cloud: admin
    domain: default
    filters:
      is_enabled: false
  register: found
