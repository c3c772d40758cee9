---
- name: Disable a scheduler
  converge.openstack.volume_service:
    cloud: admin
    host: control-2
    binary: cinder-scheduler
    status: disabled
    disabled_reason: Upgrade

- name: Enable it again
  converge.openstack.volume_service:
    cloud: admin
    host: control-2
    binary: cinder-scheduler
