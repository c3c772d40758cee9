---
major_changes:
  - Every module of ``openstack.cloud`` 2.6.0 is here. New are those for bare metal, Magnum and federation, and ``compute_service``,
    ``compute_service_info``, ``config``, ``network_segment``, ``resource``, ``resources``, ``trait``, ``volume_image_metadata``,
    ``volume_manage``, ``volume_retype``, ``volume_service_info`` and ``volume_type_encryption``.
minor_changes:
  - export - it writes clusters and their templates. On a cloud without Magnum it says so, unless ``kinds`` leaves them out.
  - project, identity_domain - a refused deletion also names clusters, their templates, and a domain's identity providers.
