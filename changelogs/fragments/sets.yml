breaking_changes:
  - apply - releasing a floating IP needs consent, unless it is on a server that is pruned with consent. Add
    ``floating_ip`` to ``allow_data_loss``.
  - apply - an entry with ``state=absent`` or ``allow_replace``, and an exact list such as ``interfaces``, pass the same
    guards as pruning. They no longer take along or cut off what is outside the set. List those objects as absent too, or
    delete them with ordinary tasks.
  - apply - attachments, router interfaces, server groups and adopted firewall rules are pruned. The first run marks those
    that are listed, which shows as a change of ``set``. Give ``keep=true`` to any that should outlast its entry.
  - apply - a floating IP that a server's or load balancer's entry allocates from now on goes with it. To keep an address,
    list it as a ``floating_ip`` entry with ``keep=true``.
  - apply - a router is not pruned while it has an unmarked interface in a subnet outside the set, or on a port that was
    there before. Run the set once before a teardown, which marks those that ``interfaces`` lists.
  - apply - a ``floating_ip`` entry with ``state=absent`` and no ``purge`` also takes the address out of the set. Add
    ``purge=true`` to release it.
  - port - a change of ``fixed_ips`` is refused while a port forwarding leads to an address that would go, since Neutron
    would delete that forwarding. Remove it first.
  - apply - a leftover that an entry names, such as a listed server's image, is not pruned. Take the name out of that entry,
    or list the leftover once with ``keep=true``.
  - apply - with ``prune`` or ``state=absent``, a service that is missing from the catalog or refuses the login makes the
    plan incomplete. On a cloud without Manila, for example, add ``Manila`` to ``skip_services``.
  - apply - a null ``approved`` or ``keep``, an image's ``owner``, entries that undo each other, ``prune`` with only absent
    entries, and a teardown with a kept entry that finds nothing are refused. Omit or correct them.
  - apply - ``plan_id`` covers secrets, the content of files, refs and the region, so ids from earlier releases no longer
    match. Plan again.
  - plan callback - a plan is incomplete if an option that cannot change in place depends on a value that is known only
    after apply. Set ``allow_replace`` there, or give the value.
minor_changes:
  - apply - the run makes only the writes that its plan holds, in an order that follows from what each change frees and
    takes. The result has ``incomplete_because``.
  - apply - a new object is a member from its creation request on, so a teardown also removes what failed or was cut off.
  - apply - a firewall rule can be kept, and moved to another set.
  - apply - new and pruned ports take fewer requests, and the time for a group's rules grows in step with their number.
  - plan callback - a change lists under ``adds`` and ``leaves`` the further objects that it gets or leaves behind.
bugfixes:
  - apply - among objects of one name, the set's member is the one meant. A stranger's namesake made it delete its own.
  - apply - a typo in a teardown's entry, a volume without a name and a port that was attached to a router no longer cost an
    object that was to stay.
  - apply - a dry run prunes what earlier tasks and hosts have planned, and a task that plans followed by one that
    applies passes under ``--check``.
  - apply - hidden images are pruned, and a server with ``wait=false`` no longer gets a floating IP.
  - export - with ``form=apply``, a value that looks like a ref stays text.
  - plan callback - in a real run, the JSON's totals leave out tasks with ``check_mode``.
  - A task on the controller starts no further write once Ansible has been killed.
  - Escape codes in a name no longer reach the terminal, and a value that is nested too deeply gets a clear error.
