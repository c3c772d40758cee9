---
- name: List the public endpoints
  converge.openstack.endpoint_info:
    cloud: admin
    endpoint_interface: public
  register: found
