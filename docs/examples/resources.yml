---
- name: List Nova's availability zones
  converge.openstack.resources:
    service: compute
    type: availability_zone
  register: found
