---
- name: Set the firmware of nodes that have a trait
  converge.openstack.baremetal_deploy_template:
    cloud: system
    name: CUSTOM_NO_SMT
    steps:
      - interface: bios
        step: apply_configuration
        priority: 150
        args:
          settings:
            - name: LogicalProc
              value: Disabled

- name: Remove it
  converge.openstack.baremetal_deploy_template:
    cloud: system
    name: CUSTOM_NO_SMT
    state: absent
