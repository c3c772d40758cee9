---
- name: Remove the shop, with its data
  hosts: localhost
  gather_facts: false
  vars_files: [vars.yml]
  tasks:
    - name: Zone, with its records
      converge.openstack.dns_zone:
        name: "{{ zone }}"
        state: absent

    - name: Load balancer, with its parts
      converge.openstack.loadbalancer:
        name: shop
        state: absent

    - name: Share, with its access rule
      converge.openstack.share:
        name: uploads
        state: absent

    - name: Snapshot
      converge.openstack.volume_snapshot:
        name: db-empty
        volume: db-data
        state: absent

    - name: Database volume
      converge.openstack.volume:
        name: db-data
        state: absent

    - name: VIP port
      converge.openstack.port:
        name: shop-vip
        network: shop
        state: absent

    - name: Security group, with its rules
      converge.openstack.security_group:
        name: web
        state: absent

    - name: Network, with its subnet
      converge.openstack.network:
        name: shop
        state: absent
