---
- name: Provide a region, which has no module
  converge.openstack.resource:
    cloud: admin
    service: identity
    type: region
    attributes:
      id: RegionNine
      description: In the north

- name: Remove it
  converge.openstack.resource:
    cloud: admin
    service: identity
    type: region
    attributes:
      id: RegionNine
    state: absent
