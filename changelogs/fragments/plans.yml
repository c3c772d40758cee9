---
minor_changes:
  - plan callback - shows each value before and after, the items that leave a list and the objects that go with a parent.
  - plan callback - ``markdown_path`` writes the plan for a pull request's comment.
  - plan callback - the JSON has ``format``, ``destructive`` and ``incomplete_because``, and each change has ``before``,
    ``after``, ``removes`` and ``certain``.
  - A diff's header names its object.
  - A dry run fails for overlapping subnets, an address that is taken or in no subnet, and a CNAME beside other records.
  - A dry run's time grows in proportion to its objects.
bugfixes:
  - plan callback - a plan is marked incomplete if a task of ``openstack.cloud`` may write, or if a task decides with a value
    that is known only after apply. The JSON file of a run that was cut off says so too.
  - plan callback - a write by a task that was ended by the keyword ``timeout`` is in the summary.
  - A dry run keeps a parent's lists, such as a network's ``subnet_ids``, in step with the planned children.
  - A dry run reports a comparison with an unknown value as a possible change, and accepts a name built around one.
  - A task that runs for real refuses a part of a planned value too.
  - A real change in one project no longer voids what is planned in another.
