---
- name: Deploy a node, which erases its disks
  converge.openstack.baremetal_node_action:
    cloud: system
    name: metal-1
    instance_info:
      image_source: http://127.0.0.1/debian.qcow2

- name: Cut its power
  converge.openstack.baremetal_node_action:
    cloud: system
    name: metal-1
    power: "off"

- name: Undeploy and clean it
  converge.openstack.baremetal_node_action:
    cloud: system
    name: metal-1
    state: absent
