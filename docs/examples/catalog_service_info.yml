---
- name: List the services
  converge.openstack.catalog_service_info:
    cloud: admin
  register: found
