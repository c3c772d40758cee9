---
- name: Remove the application's servers and all around them, with their data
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
        name: app
        state: absent

    - name: Servers, with their floating IPs
      converge.openstack.server:
        name: "{{ item }}"
        delete_ips: true
        state: absent
      loop: "{{ web + ['app-db'] }}"

    - name: Volumes
      converge.openstack.volume:
        name: "{{ item }}"
        state: absent
      loop: [app-db-root, app-db-data]

    - name: Port
      converge.openstack.port:
        name: app-db
        state: absent

    - name: Image
      converge.openstack.image:
        name: app
        state: absent

    - name: Server group
      converge.openstack.server_group:
        name: app-web
        state: absent

    - name: Key pair
      converge.openstack.keypair:
        name: "{{ key }}"
        state: absent

    - name: Router, with its interface
      converge.openstack.router:
        name: app
        state: absent

    - name: Network, with its subnet
      converge.openstack.network:
        name: app
        state: absent
