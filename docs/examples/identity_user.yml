---
- name: Provide a user
  converge.openstack.identity_user:
    cloud: admin
    name: deployer
    domain: default
    email: deployer@example.org
    password: "{{ lookup('ansible.builtin.password', 'deployer.password') }}"
