---
- name: Provide a user
  converge.openstack.identity_user:
    cloud: admin
    name: deployer
    domain: default
    email: deployer@example.org
    password: "{{ lookup('ansible.builtin.password', 'deployer.password') }}"

- name: Delete it, with its roles and memberships
  converge.openstack.identity_user:
    cloud: admin
    name: deployer
    domain: default
    state: absent
