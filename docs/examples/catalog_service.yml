---
- name: Prepare a service that is not yet in the catalog
  converge.openstack.catalog_service:
    cloud: admin
    name: aodh
    type: alarming
    is_enabled: false

- name: Delete it, with its endpoints
  converge.openstack.catalog_service:
    cloud: admin
    name: aodh
    type: alarming
    state: absent
