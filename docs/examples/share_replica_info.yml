---
- name: Look up a share's replicas
  converge.openstack.share_replica_info:
    share: app-ledger
  register: found

- name: Show those that lag behind
  ansible.builtin.debug:
    msg: "{{ found.share_replicas | selectattr('replica_state', 'eq', 'out_of_sync') | list }}"
