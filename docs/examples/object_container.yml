---
- name: A container that anyone may read
  converge.openstack.object_container:
    name: downloads
    read_ACL: ".r:*"
    metadata:
      Web-Index: index.html

- name: One that keeps old versions, and at most 10 GB
  converge.openstack.object_container:
    name: reports
    is_versioned: true
    quota_bytes: 10000000000
