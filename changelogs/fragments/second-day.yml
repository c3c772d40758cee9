---
major_changes:
  - server - ``allow_rebuild`` applies another image, user data or key pair. Without it, such a server is listed as ``outdated``.
  - apply - servers that are restarted, rebuilt or replaced take turns, ``serial`` at a time, each with its pool members disabled.
  - apply - ``resources`` may be a list of parts, and the new lookup ``each`` makes one for each item.
minor_changes:
  - Every module whose name can change takes ``renamed_from``.
  - apply - ``take_from`` moves members from other sets, and ``allow_data_loss`` takes one object as ``kind/name``.
  - apply - a server that is pruned goes after its pool members and records. A member whose first build has failed is made again.
  - image - ``keep_previous`` keeps the old image, hidden, when the content changes.
  - server - a replacement takes over the user's own ports, the volumes and the floating IPs. With ``allow_replace``, a server
    whose first build has failed is made again.
  - server - ``volume_type`` sets the type of a new boot volume.
breaking_changes:
  - apply - the first run records each listed server's image and user data in its metadata, which shows as a change of
    ``record``. Run it once before you change user data, and before a check for drift.
  - apply - servers are resized and rebooted one at a time. For the old speed, set ``serial`` to their number.
  - server - ``allow_replace`` now also replaces a server with volumes, floating IPs or ports of your own, which was refused.
    Remove the option from a task that relied on that refusal.
  - server_action - a rebuild has the action ``rebuild``, and makes a plan destructive. It is refused for a boot volume that Nova
    did not make for the server, which it would wipe. Make a new server from another volume.
  - server - below Nova API version 2.85, a replacement with ``boot_volume`` and ``terminate_volume=true`` is refused, since a failed
    build would delete that volume. Omit ``terminate_volume``.
  - server, loadbalancer - a replacement is refused while a port forwarding leads to a port that would go, since Neutron would
    delete that forwarding. Remove it first.
bugfixes:
  - server - a ``boot_volume`` with ``terminate_volume`` survives a failed build, from Nova API version 2.85. Such a creation
    always waits.
  - server, loadbalancer - a deletion names the port forwardings that go with it.
