---
minor_changes:
  - A deletion returns the objects that go with it, under ``removes``.
  - A task with nothing to change no longer waits for a backup, a transfer or a migration.
  - A port, zone, recordset or part of a load balancer in an error state gets the task's update, which may repair it.
  - If a back end rounds a size up, the task succeeds and says which size to write.
  - A value in ``filters`` may be spelled in any way that the module's option accepts.
  - export - ``form=apply`` writes one ``apply`` task, and a comment at the top lists what the file lacks.
bugfixes:
  - An empty value in a field that the server always fills in counts as omitted. It used to replace a volume on every run,
    or give a read-only share rule write access.
  - An empty value alone no longer replaces an object that holds data. One that would narrow a deletion is refused, and
    one that opens a firewall rule or a listener to all draws a warning.
  - With ``state=absent``, an object stays unless it agrees with the task's name, parent, address and port.
  - A name with spaces around it means the object with exactly that name, if there is one.
  - A replacement keeps the settings that have no option, such as a listener's TLS versions, or is refused.
  - Ports that DHCP or OVN make no longer prevent or break a replacement.
  - A name never finds another project's unshared object, however the administrator's role is spelled.
  - The summary counts the deletion in a replacement that failed.
  - A hidden image is found by its name.
  - A deletion that keeps getting status 412 pauses between attempts.
  - share - ``purge_metadata`` keeps the keys of Manila's drivers, such as ``__mount_options``.
  - server_volume - several hosts can attach a multiattach volume at once, however long each attachment takes.
  - subnet and network - a deletion waits for a port that Manila is about to remove.
  - export - a service that forbids listing is left out, and a copy whose original has grown can be built elsewhere.
