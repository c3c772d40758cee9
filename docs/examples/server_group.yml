---
- name: Keep the web servers on different hosts where there is room
  converge.openstack.server_group:
    name: web
    policy: soft-anti-affinity
