---
bugfixes:
  - A replacement is refused before any write if the new object needs a setting that the default policy keeps for a role
    which the login lacks, such as a share's ``is_public`` or a port's ``binding_profile``. The old object was deleted
    first, and lost.
  - network - a replacement is refused before any write if its provider options do not fit together, or if the MTU of a
    physical network may be too large for a tunnel.
  - subnet - a subnet that is replaced for a new ``cidr`` stays in its subnet pool. A range that the pool does not offer
    is refused, unless ``subnet_pool`` is set to ``""``.
  - lb_pool - the replacement of a pool that an L7 policy points to is refused before any write.
  - With ``state=absent``, an empty ``cidr``, ``mac_address``, ``fixed_ips`` or ``vip_address`` gives a warning, because
    it does not narrow what is deleted.
  - share_info - spaces around ``share_type_name`` in ``filters`` are ignored.
