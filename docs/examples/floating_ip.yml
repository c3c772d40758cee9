---
- name: Provide a port
  converge.openstack.port:
    name: bastion
    network: app-net

- name: Make it reachable from outside
  converge.openstack.floating_ip:
    port: bastion
    network: public
  register: bastion

- name: Keep an address for later
  converge.openstack.floating_ip:
    description: mail
    network: public

- name: Release the first one
  converge.openstack.floating_ip:
    floating_ip_address: "{{ bastion.floating_ip.floating_ip_address }}"
    state: absent
    purge: true
