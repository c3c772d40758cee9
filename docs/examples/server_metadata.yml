---
- name: Mark a server as being in maintenance
  converge.openstack.server_metadata:
    name: app-1
    metadata: {maintenance: true}

- name: Remove that key
  converge.openstack.server_metadata:
    name: app-1
    metadata: {maintenance: true}
    state: absent
