---
- name: Send no new servers to a host
  converge.openstack.compute_service:
    cloud: admin
    host: compute-7
    binary: nova-compute
    status: disabled
    disabled_reason: New disks

- name: Use it again
  converge.openstack.compute_service:
    cloud: admin
    host: compute-7
    binary: nova-compute
    status: enabled
