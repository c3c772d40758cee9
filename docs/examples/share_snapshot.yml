---
- name: Keep the share as it is before the upgrade
  converge.openstack.share_snapshot:
    name: before-upgrade
    share: app-files
