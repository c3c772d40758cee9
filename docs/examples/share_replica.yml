---
- name: Keep a copy of the share in another zone
  converge.openstack.share_replica:
    share: app-ledger
    availability_zone: az2

- name: Fail over to it
  converge.openstack.share_replica:
    share: app-ledger
    availability_zone: az2
    is_active: true
