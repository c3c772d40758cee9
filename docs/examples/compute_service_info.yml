---
- name: List the compute hosts
  converge.openstack.compute_service_info:
    cloud: admin
    binary: nova-compute
  register: found
