breaking_changes:
  - all modules - a task is refused if ``module_defaults`` give ``cloud``, ``auth``, ``region_name`` or ``project`` only to
    ``group/openstack.cloud.openstack``, or an option only to that collection's module of the same name. Give the defaults
    to ``group/converge.openstack.openstack``, or to this collection's module, too.
  - all modules - an empty ``region_name`` is refused on a cloud with several regions, where it chose the default one. Omit
    the option, as with ``default(omit, true)``.
  - apply, application_credential, auth, keypair, share_access_rule, share_access_rule_info - a result that holds a
    secret is hidden from a playbook's output and from callbacks. Take the secret from the variable of ``register``.
  - apply, application_credential, auth, keypair, share_access_rule, share_access_rule_info - a task that may return a
    secret is refused with ``async`` and ``poll=0``, and runs without a job if it is polled. Remove ``async``, or set
    ``no_log=true`` on the task and on its ``async_status``.
  - openstack inventory - ``fail_on_errors`` is true by default. To go on without a cloud that cannot be read, set it to
    false, or leave that cloud out of ``only_clouds``.
  - openstack inventory - an unknown key, an empty ``only_clouds`` other than ``[]``, a ``network`` that no server is on,
    and a filter that Nova ignores for the login are refused. Correct or remove them.
  - openstack inventory - a server with the name of a group goes by its id. Rename the server or the group, or move its
    ``host_vars`` to the id.
bugfixes:
  - all modules - a task that has moved from ``openstack.cloud`` no longer falls back to the cloud of ``OS_CLOUD``.
  - all modules - a killed run leaves no usable token on disk. The run's files are encrypted with a key in memory.
  - all modules - text such as ``(known-good)`` is no longer taken for a value that a dry run has only planned.
  - apply, application_credential, auth, keypair, share_access_rule, share_access_rule_info - a token, a generated secret
    or private key, or a Ceph key is no longer printed with ``-v``.
  - openstack inventory - ``cloud`` and ``clouds`` choose the clouds, as ``only_clouds`` does. They were ignored.
  - openstack inventory - the cache no longer answers for another cloud, project, region or filter.
  - openstack inventory - the address of a server with a group's name no longer lands on that group's hosts.
