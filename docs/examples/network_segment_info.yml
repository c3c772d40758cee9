---
- name: List the segments of a network
  converge.openstack.network_segment_info:
    cloud: admin
    network: public
  register: found
