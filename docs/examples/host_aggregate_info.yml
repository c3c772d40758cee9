---
- name: Look up the aggregates with fast disks
  converge.openstack.host_aggregate_info:
    cloud: admin
    filters:
      metadata:
        ssd: true
  register: found
