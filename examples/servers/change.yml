---
- name: Change the application's servers
  hosts: localhost
  gather_facts: false
  vars_files: [vars.yml]
  tasks:
    - name: Give the database a larger flavor, which restarts it
      converge.openstack.server:
        name: app-db
        flavor: small
        allow_restart: true

    - name: Stop the last web server
      converge.openstack.server:
        name: "{{ web[-1] }}"
        power_state: stopped

    - name: Add a route
      converge.openstack.router:
        name: app
        routes: [{destination: 10.8.0.0/16, nexthop: 10.20.0.8}]
