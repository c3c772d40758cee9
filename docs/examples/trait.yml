---
- name: Provide a trait
  converge.openstack.trait:
    cloud: admin
    name: CUSTOM_GOLD

- name: Remove it
  converge.openstack.trait:
    cloud: admin
    name: CUSTOM_GOLD
    state: absent
