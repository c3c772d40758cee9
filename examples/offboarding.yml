---
# Removes what onboarding.yml made. It stops at whatever else the tenant still has.
- name: Remove a tenant
  hosts: localhost
  gather_facts: false
  vars:
    tenant: acme
    users: [alice, bob]
  tasks:
    - name: Look up the project
      converge.openstack.project_info:
        name: "{{ tenant }}"
        domain: "{{ tenant }}"
      register: found

    - name: Empty the project
      when: found.projects | length > 0
      block:
        - name: Router, with its interface
          converge.openstack.router:
            project: "{{ found.projects[0].id }}"
            name: "{{ tenant }}"
            state: absent

        - name: Network, with its subnet
          converge.openstack.network:
            project: "{{ found.projects[0].id }}"
            name: "{{ tenant }}"
            state: absent

    - name: Quotas, which the services would keep
      converge.openstack.quota:
        name: "{{ tenant }}"
        domain: "{{ tenant }}"
        state: absent

    - name: Project, unless it holds anything
      converge.openstack.project:
        name: "{{ tenant }}"
        domain: "{{ tenant }}"
        state: absent

    - name: Flavor
      converge.openstack.compute_flavor:
        name: "{{ tenant }}"
        state: absent

    - name: Volume type
      converge.openstack.volume_type:
        name: "{{ tenant }}"
        state: absent

    - name: Users
      converge.openstack.identity_user:
        name: "{{ item }}"
        domain: "{{ tenant }}"
        state: absent
      loop: "{{ users }}"

    - name: Group
      converge.openstack.identity_group:
        name: developers
        domain: "{{ tenant }}"
        state: absent

    - name: Domain, unless it holds anything
      converge.openstack.identity_domain:
        name: "{{ tenant }}"
        state: absent
