---
- name: Provide a network
  converge.openstack.network:
    cloud: admin
    name: routed

- name: Give it a segment for one rack
  converge.openstack.network_segment:
    cloud: admin
    name: rack-1
    network: routed
    network_type: vlan
    physical_network: racks

- name: Delete the network, with its segments
  converge.openstack.network:
    cloud: admin
    name: routed
    state: absent
