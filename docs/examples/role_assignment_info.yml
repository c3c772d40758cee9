---
- name: List who has which role in a project
  converge.openstack.role_assignment_info:
    cloud: admin
    project: other
  register: found
