---
- name: Change the shop
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Grow the database volume
      converge.openstack.volume:
        name: db-data
        size: 20

    - name: Grow the share
      converge.openstack.share:
        name: uploads
        size: 8

    - name: Retag the network
      converge.openstack.network:
        name: shop
        tags: [shop, production]

    - name: Prefer the second DNS server
      converge.openstack.subnet:
        name: shop
        dns_nameservers: [192.0.2.54, 192.0.2.53]

    - name: Add a member
      converge.openstack.lb_member:
        pool: web
        name: web-3
        address: 192.0.2.23
        protocol_port: 8080

    - name: Remove the one that it replaces
      converge.openstack.lb_member:
        pool: web
        name: web-1
        state: absent
