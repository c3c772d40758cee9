---
major_changes:
  - A dry run, a set and a replacement know the quotas of Nova, Cinder, Neutron, Manila, Octavia and Designate, and are refused
    before any write if they do not fit. The plan shows the use before and after.
minor_changes:
  - plan callback - a refused plan shows its other changes, with each refusal beside them. The Markdown has a Mermaid picture. The
    JSON gains ``outdated``, ``refusals``, ``quotas``, ``unread_quotas`` and ``plan_ids``.
  - A dry run can plan a floating IP on a new load balancer's ``vip_port_id``, and planned ids that a template appends to a list,
    slices or passes through ``unique``.
  - In a dry run, a task that logs in as a user whom the plan would create makes the plan incomplete, where it failed.
breaking_changes:
  - On a cloud that reports more use than it enforces, a dry run, a set or a replacement may now be refused. Set
    ``check_quota=false``, for example in the ``module_defaults`` of ``group/converge.openstack.openstack``.
bugfixes:
  - plan callback - a task with a templated ``action`` no longer draws a warning from Ansible.
  - quota - the diff of ``state=absent`` lists only the volume types that have a limit, and a dry run resets a planned type's too.
  - A task with ``no_log`` no longer prints the text of its warnings, which may hold names.
