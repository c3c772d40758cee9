---
- name: Build the shop
  hosts: localhost
  gather_facts: false
  vars_files: [vars.yml]
  tasks:
    - name: Network
      converge.openstack.network:
        name: shop
        tags: [shop]
      register: net

    - name: Subnet
      converge.openstack.subnet:
        name: shop
        network: "{{ net.network.id }}"
        cidr: "{{ cidr }}"
        dns_nameservers: [192.0.2.53, 192.0.2.54]

    - name: Security group
      converge.openstack.security_group:
        name: web

    - name: Rule for HTTP
      converge.openstack.security_group_rule:
        security_group: web
        protocol: tcp
        port_range_min: 80
        port_range_max: 80

    - name: VIP port
      converge.openstack.port:
        name: shop-vip
        network: shop
        security_groups: [web]
      register: vip

    - name: Database volume
      converge.openstack.volume:
        name: db-data
        size: 10
        metadata:
          team: shop

    - name: Snapshot of the empty database
      converge.openstack.volume_snapshot:
        name: db-empty
        volume: db-data

    - name: Share for uploads
      converge.openstack.share:
        name: uploads
        share_protocol: NFS
        size: 5

    - name: Access to the share
      converge.openstack.share_access_rule:
        share: uploads
        access_type: ip
        access_to: "{{ cidr }}"

    - name: Load balancer
      converge.openstack.loadbalancer:
        name: shop
        vip_port: shop-vip

    - name: Listener
      converge.openstack.lb_listener:
        name: http
        load_balancer: shop
        protocol: HTTP
        protocol_port: 80

    - name: Pool
      converge.openstack.lb_pool:
        name: web
        listener: http
        protocol: HTTP

    - name: Members
      converge.openstack.lb_member:
        pool: web
        name: "{{ item.key }}"
        address: "{{ item.value }}"
        protocol_port: 8080
      loop: "{{ members | dict2items }}"

    - name: Health monitor
      converge.openstack.lb_health_monitor:
        pool: web
        name: web
        url_path: /health
        delay: 10
        health_monitor_timeout: 3
        max_retries: 3

    - name: Zone
      converge.openstack.dns_zone:
        name: "{{ zone }}"
        email: "{{ contact }}"

    - name: Address of the shop
      converge.openstack.recordset:
        zone: "{{ zone }}"
        name: www
        recordset_type: A
        records: "{{ vip.port.all_fixed_ips }}"

    - name: Mail policy
      converge.openstack.recordset:
        zone: "{{ zone }}"
        name: "@"
        recordset_type: TXT
        records: [v=spf1 -all]
