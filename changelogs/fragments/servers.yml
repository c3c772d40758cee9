---
minor_changes:
  - Add ``server``, ``server_group``, their ``_info`` modules, ``server_action`` and ``server_metadata``.
  - Add the inventory plugin ``converge.openstack.openstack``.
  - export - write servers and server groups. Nova does not show user data, so the tasks have none.
