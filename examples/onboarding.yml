---
# As an administrator: INITIAL_PASSWORD=... ansible-playbook examples/onboarding.yml -e tenant=acme
- name: Onboard a tenant
  hosts: localhost
  gather_facts: false
  vars:
    tenant: acme
    users: [alice, bob]
  tasks:
    - name: Domain
      converge.openstack.identity_domain:
        name: "{{ tenant }}"

    - name: Project
      converge.openstack.project:
        name: "{{ tenant }}"
        domain: "{{ tenant }}"
        tags: [customer]

    - name: Group
      converge.openstack.identity_group:
        name: developers
        domain: "{{ tenant }}"

    - name: Users, who get this password only when they are new
      converge.openstack.identity_user:
        name: "{{ item }}"
        domain: "{{ tenant }}"
        default_project: "{{ tenant }}"
        password: "{{ lookup('ansible.builtin.env', 'INITIAL_PASSWORD') }}"
      loop: "{{ users }}"

    - name: Users in the group
      converge.openstack.group_assignment:
        group: developers
        group_domain: "{{ tenant }}"
        user: "{{ item }}"
        user_domain: "{{ tenant }}"
      loop: "{{ users }}"

    - name: The group works in the project
      converge.openstack.role_assignment:
        role: member
        group: developers
        project: "{{ tenant }}"
        domain: "{{ tenant }}"

    - name: The first user may look into all projects of the domain
      converge.openstack.role_assignment:
        role: reader
        user: "{{ users[0] }}"
        domain: "{{ tenant }}"
        inherited: true

    - name: Private flavor
      converge.openstack.compute_flavor:
        name: "{{ tenant }}"
        vcpus: 1
        ram: 128
        disk: 1
        is_public: false

    - name: Access to the flavor
      converge.openstack.compute_flavor_access:
        name: "{{ tenant }}"
        project: "{{ tenant }}"
        project_domain: "{{ tenant }}"

    - name: Private volume type
      converge.openstack.volume_type:
        name: "{{ tenant }}"
        is_public: false

    - name: Access to the volume type
      converge.openstack.volume_type_access:
        name: "{{ tenant }}"
        project: "{{ tenant }}"
        project_domain: "{{ tenant }}"

    - name: Quotas in Nova, Cinder, Neutron, Octavia, Manila and Designate
      converge.openstack.quota:
        name: "{{ tenant }}"
        domain: "{{ tenant }}"
        instances: 12
        server_groups: 5
        gigabytes: 500
        volume_type_quota: "{{ {'gigabytes_' ~ tenant: 100} }}"
        floating_ips: 4
        load_balancers: 2
        pools: 8
        share_gigabytes: 200
        zones: 3

    - name: Network
      converge.openstack.network:
        project: "{{ tenant }}"
        name: "{{ tenant }}"

    - name: Subnet
      converge.openstack.subnet:
        project: "{{ tenant }}"
        name: "{{ tenant }}"
        network: "{{ tenant }}"
        cidr: 10.50.0.0/24

    - name: Router
      converge.openstack.router:
        project: "{{ tenant }}"
        name: "{{ tenant }}"
        network: public
        interfaces: ["{{ tenant }}"]
