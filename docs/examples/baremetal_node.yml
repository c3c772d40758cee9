---
- name: Enrol a machine, and leave its disks as they are
  converge.openstack.baremetal_node:
    cloud: system
    name: rack1-07
    driver: fake-hardware
    driver_info:
      redfish_username: admin
      redfish_password: "{{ bmc_password | default('change me') }}"
    nics:
      - mac: "52:54:00:ab:cd:07"
    properties:
      cpu_arch: x86_64
    provision_state: manageable

- name: Remove its record
  converge.openstack.baremetal_node:
    cloud: system
    name: rack1-07
    state: absent
