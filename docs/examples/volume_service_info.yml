---
- name: List the back ends
  converge.openstack.volume_service_info:
    cloud: admin
    binary: cinder-volume
  register: found
