---
- name: Let a subnet read the share
  converge.openstack.share_access_rule:
    share: app-files
    access_type: ip
    access_to: 192.0.2.0/24
    access_level: ro

- name: Take that away
  converge.openstack.share_access_rule:
    share: app-files
    access_type: ip
    access_to: 192.0.2.0/24
    state: absent
