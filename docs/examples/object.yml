---
- name: A container
  converge.openstack.object_container:
    name: settings

- name: An object in it
  converge.openstack.object:
    container: settings
    name: app/motd.txt
    data: Welcome
    metadata:
      Owner: web-team
