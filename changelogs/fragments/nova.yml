breaking_changes:
  - server - ``security_groups`` lists the groups that the server's ports have together, and only the difference is
    applied. A port no longer gets a listed group that another port has, unless its only group is ``default``. To give a
    port particular groups, use the ``port`` module. For a server with several ports, the diff has the groups by port.
  - server - ``terminate_volume`` changes an existing server, which needs Nova API version 2.85. Check that tasks with
    ``terminate_volume=true`` mean it for their existing servers, or omit the option.
  - server - a server with less RAM than ``flavor_ram`` is no longer left as it is. Set ``allow_restart=true`` to resize it,
    or lower ``flavor_ram``.
  - server - ``volume_size`` without ``boot_from_volume`` is refused for a new server. Add ``boot_from_volume=true``, or
    ``false`` for a disk on the host.
  - server - a new server with ``security_groups`` is refused if none of its interfaces has port security. Omit the option.
  - server - a replacement is refused if the server's ports have different groups, if a port is disabled or its port
    security is not its network's, or if the key pair is another user's. Give ``key_name``, or delete the server first.
  - keypair - a task fails if the reply with a generated private key was lost. Delete the key pair and run it again.
bugfixes:
  - server - ``security_groups`` no longer gives each port the groups of all the others.
  - server - with ``security_groups``, a network without port security no longer fails the build.
  - server - ``terminate_volume=false`` saves the boot volume of an existing server, also with ``state=absent`` and in a
    teardown.
  - server - ``userdata`` that is a dictionary or a list is sent as JSON, and ``!!binary`` as its bytes.
  - server - ``flavor_ram`` passes over flavors that cannot boot the image, such as those without a disk.
  - server - a replacement is refused before the deletion if the login may not choose the address or use the network or the
    flavor, or if the key pair or the image can no longer be used.
  - server - a replacement keeps the tags of its interfaces, and sends scheduler hints in a form that Nova takes.
  - server - where Nova soft-deletes, a replacement and a set delete the server for good. ``state=absent`` leaves it
    restorable, and no longer reports its ports and volumes as removed.
  - server - ``state=absent`` deletes a server that is stuck in a build, a reboot or a change of power, without waiting.
  - server, server_info, apply, export and the inventory - they fail while a Nova cell with servers of the project is down.
    They took those servers for missing.
  - keypair - a public key may begin with a byte order mark, and its file may be in UTF-16. A key in PuTTY's format is
    refused with the command that converts it.
