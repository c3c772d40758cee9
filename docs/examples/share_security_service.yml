---
- name: Tell Manila how to join the domain
  converge.openstack.share_security_service:
    name: corp
    type: active_directory
    domain: corp.example.org
    dns_ip: 192.0.2.53
    user: manila-join
    password: "{{ lookup('ansible.builtin.password', 'manila-join.password') }}"

- name: Use it in a share network
  converge.openstack.share_network:
    name: office-shares
    subnet: app-subnet
    security_services: [corp]
