---
- name: Provide an aggregate for the hosts with fast disks
  converge.openstack.host_aggregate:
    cloud: admin
    name: fast-disks
    metadata:
      ssd: true
    hosts: "{{ groups['fast_hosts'] | default([]) }}"

- name: Delete it
  converge.openstack.host_aggregate:
    cloud: admin
    name: fast-disks
    state: absent
