---
- name: Provide the parent port
  converge.openstack.port:
    name: uplink
    network: app-net

- name: Provide a port for the tagged traffic
  converge.openstack.port:
    name: uplink-100
    network: app-net

- name: Carry it as VLAN 100
  converge.openstack.trunk:
    name: uplink
    port: uplink
    sub_ports:
      - port: uplink-100
        segmentation_id: 100
