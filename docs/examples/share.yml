---
- name: Provide an NFS share
  converge.openstack.share:
    name: reports
    share_protocol: NFS
    size: 10
    metadata:
      team: finance
  register: reports

- name: Show where to mount it
  ansible.builtin.debug:
    msg: "{{ reports.share.export_locations[0].path }}"

- name: Delete it, with its data
  converge.openstack.share:
    name: reports
    state: absent
