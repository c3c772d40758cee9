---
- name: Provide a service
  converge.openstack.catalog_service:
    cloud: admin
    name: gnocchi
    type: metric

- name: Give it an address
  converge.openstack.endpoint:
    cloud: admin
    service: gnocchi
    endpoint_interface: internal
    region: RegionOne
    url: http://127.0.0.1:8041

- name: Delete the service, with its endpoint
  converge.openstack.catalog_service:
    cloud: admin
    name: gnocchi
    state: absent
