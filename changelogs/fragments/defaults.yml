breaking_changes:
  - An empty value no longer clears a link, a setting or a list, such as a router's ``network``, ``qos_policy``,
    ``default_pool``, ``dns_name`` or ``dns_nameservers``. Write ``none``, or ``[]`` for a list. For a subnet's gateway, set
    ``disable_gateway_ip``. An empty value still passes where the object has none.
  - An empty value is refused in ``security_groups``, ``allowed_cidrs``, ``client_authentication``, ``access_level``,
    ``expires_at``, ``public_key``, ``gateway_ip``, ``records``, an RBAC policy's ``action`` and an image's source, and in the authority
    or revocation list of an object that uses TLS. Use ``default(omit)``.
  - An empty value is refused in an option that narrows a search, such as ``load_balancer`` or ``user_domain``, in ``_info``
    modules too, and with ``state=absent`` in every option that identifies the object. Use ``default(omit)``.
  - With ``state=absent``, ``fixed_ips=[]`` matches only a port without addresses. Omit it to match any.
  - With ``state=absent``, a name with spaces around it no longer means the name without them. Use the filter ``trim``.
  - A text option refuses a list or a dictionary, which was sent in Python's spelling. Pass it through ``to_json``.
  - A dictionary of suboptions whose values are all null is refused. Write ``{}`` if that is meant.
  - security_group, security_group_rule - an empty ``protocol``, ``direction`` or ``ether_type`` is refused, and so is an empty or null remote
    end if the rule has no other. To allow all, omit the option or write ``any`` or ``0.0.0.0/0``.
  - recordset - with ``records``, ``state=absent`` removes only those. Omit it to delete the whole recordset. A null
    ``records`` is refused.
  - share_access_rule - ``state=absent`` fails while a lock hides a rule's client, or a user's rule differs only in letter case.
    Run it as an administrator, or give the rule's own spelling.
  - share_replica - a task that names the zone of a share's only copy fails. Name another zone, or set ``is_active=true``.
bugfixes:
  - Separate runs that create the same object at the same moment leave one.
  - Separate runs and ``async`` tasks that reuse floating IPs get distinct ones.
  - An administrator who names another project's object is told which project has it.
  - Only a missing extension or a 404 is taken for a cloud without default security group rules.
  - export - ports without a name that Nova did not make are exported.
  - router - for an administrator, a new gateway keeps SNAT on where the cloud's default is off. A member's task fails and says
    that SNAT is off.
  - trunk - a subport with ``segmentation_type=inherit`` is no longer removed and added on each run.
