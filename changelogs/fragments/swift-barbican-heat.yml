---
major_changes:
  - Swift, Barbican and Heat, with the modules ``object_container``, ``object``, ``object_sync``, ``secret``,
    ``secret_container`` and ``stack``, their ``_info`` modules, and the lookup ``secret``.
minor_changes:
  - lb_listener, lb_pool - their certificate options also take the name or id of a secret or a secret container.
  - export - it writes containers, secrets and stacks, and leaves out the objects that a stack manages.
  - project, identity_domain - a refused deletion also names stacks and, if the login has a role in the project, containers
    and secrets.
breaking_changes:
  - apply - with ``prune`` or ``state=absent`` it also searches Swift, Barbican and Heat, and its plan is incomplete where the cloud
    lacks one or the login may not read it, as with a reader in Swift and Barbican. List those in ``skip_services``.
