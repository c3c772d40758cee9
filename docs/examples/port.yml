---
- name: Provide a port with a fixed address
  converge.openstack.port:
    name: db
    network: app-net
    fixed_ips:
      - ip_address: 192.0.2.10
    security_groups: [default]
    allowed_address_pairs:
      - ip_address: 192.0.2.100
  register: db

- name: Show its addresses
  ansible.builtin.debug:
    var: db.port.all_fixed_ips
