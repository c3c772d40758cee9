---
- name: Build an application's servers, with all around them
  hosts: localhost
  gather_facts: false
  vars_files: [vars.yml]
  tasks:
    - name: Network
      converge.openstack.network:
        name: app

    - name: Subnet
      converge.openstack.subnet:
        name: app
        network: app
        cidr: 10.20.0.0/24

    - name: Router
      converge.openstack.router:
        name: app
        network: public
        interfaces: [app]

    - name: Key pair
      converge.openstack.keypair:
        name: "{{ key }}"
        public_key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB

    - name: Server group
      converge.openstack.server_group:
        name: app-web
        policy: soft-anti-affinity

    - name: Image
      converge.openstack.image:
        name: app
        filename: "{{ playbook_dir }}/../../LICENSE"  # the sandbox boots anything, so this stands in for a disk
        disk_format: raw

    - name: Web servers, on the network
      converge.openstack.server:
        name: "{{ item }}"
        flavor: tiny
        image: app
        network: app
        key_name: "{{ key }}"
        server_group: app-web
        auto_ip: false
      loop: "{{ web }}"
      register: servers

    - name: Port of the database
      converge.openstack.port:
        name: app-db
        network: app

    - name: Boot volume of the database
      converge.openstack.volume:
        name: app-db-root
        size: 1
        image: app

    - name: Data volume of the database
      converge.openstack.volume:
        name: app-db-data
        size: 10

    - name: Database server, on its port and from its volume
      converge.openstack.server:
        name: app-db
        flavor: tiny
        boot_volume: app-db-root
        nics: [{port-name: app-db}]
        auto_ip: false

    - name: Attachment of the data volume
      converge.openstack.server_volume:
        server: app-db
        volume: app-db-data

    - name: Floating IP of the first web server
      converge.openstack.floating_ip:
        server: "{{ web[0] }}"
        network: public
      register: entrance

    - name: Load balancer
      converge.openstack.loadbalancer:
        name: app
        vip_subnet: app

    - name: Listener
      converge.openstack.lb_listener:
        name: app
        load_balancer: app
        protocol_port: 80

    - name: Pool
      converge.openstack.lb_pool:
        name: app
        listener: app

    - name: Members, from the servers' addresses
      converge.openstack.lb_member:
        pool: app
        name: "{{ item.server.name }}"
        address: "{{ item.server.addresses.app[0].addr }}"
        protocol_port: 8080
      loop: "{{ servers.results }}"
      loop_control:
        label: "{{ item.server.name }}"

    - name: Zone
      converge.openstack.dns_zone:
        name: "{{ zone }}"
        email: hostmaster@example.org

    - name: Name of the floating IP
      converge.openstack.recordset:
        zone: "{{ zone }}"
        name: ssh
        recordset_type: A
        records: ["{{ entrance.floating_ip.floating_ip_address }}"]
