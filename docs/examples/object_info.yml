---
- name: List the objects in a folder
  converge.openstack.object_info:
    container: settings
    prefix: app/
  register: found
