---
- name: Provide a key pair, and replace it when the key changes
  converge.openstack.keypair:
    name: deploy
    public_key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB deploy
    allow_replace: true

- name: Let Nova generate one
  converge.openstack.keypair:
    name: bootstrap
  register: bootstrap

- name: Keep its private key, which only the first run returns
  ansible.builtin.copy:
    dest: bootstrap.pem
    content: "{{ bootstrap.keypair.private_key }}"
    mode: "0600"
  when: bootstrap.action == "create"
  no_log: true
