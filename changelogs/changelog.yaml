---
ancestor: null
releases:
  1.0.0:
    changes:
      release_summary: The first release. A task states what an OpenStack resource
        should be, and the module makes it so, with a dry run of a whole play, exact
        diffs and real waits, and without a state file. It manages Manila shares,
        Cinder volumes, Neutron ports, Octavia health monitors and Designate zones,
        and the 14 resources around them. It can export a project as a playbook, and
        takes the options of ``openstack.cloud`` where both have a module.
    fragments:
      - first.yml
    modules:
      - description: Manage a Designate zone
        name: dns_zone
        namespace: ''
      - description: List Designate zones
        name: dns_zone_info
        namespace: ''
      - description: Write a project as a playbook
        name: export
        namespace: ''
      - description: Manage the health monitor of an Octavia pool
        name: lb_health_monitor
        namespace: ''
      - description: List Octavia health monitors
        name: lb_health_monitor_info
        namespace: ''
      - description: Manage a listener of an Octavia load balancer
        name: lb_listener
        namespace: ''
      - description: List Octavia listeners
        name: lb_listener_info
        namespace: ''
      - description: Manage a member of an Octavia pool
        name: lb_member
        namespace: ''
      - description: List Octavia members
        name: lb_member_info
        namespace: ''
      - description: Manage a pool of an Octavia load balancer
        name: lb_pool
        namespace: ''
      - description: List Octavia pools
        name: lb_pool_info
        namespace: ''
      - description: Manage an Octavia load balancer
        name: loadbalancer
        namespace: ''
      - description: List Octavia load balancers
        name: loadbalancer_info
        namespace: ''
      - description: Manage a Neutron network
        name: network
        namespace: ''
      - description: List Neutron networks
        name: network_info
        namespace: ''
      - description: Manage a Neutron port
        name: port
        namespace: ''
      - description: List Neutron ports
        name: port_info
        namespace: ''
      - description: Manage the records of one name and type in a Designate zone
        name: recordset
        namespace: ''
      - description: List Designate recordsets
        name: recordset_info
        namespace: ''
      - description: Manage a Neutron security group
        name: security_group
        namespace: ''
      - description: List Neutron security groups
        name: security_group_info
        namespace: ''
      - description: Manage one rule of a Neutron security group
        name: security_group_rule
        namespace: ''
      - description: List Neutron security group rules
        name: security_group_rule_info
        namespace: ''
      - description: Attach a Cinder volume to a server
        name: server_volume
        namespace: ''
      - description: Manage a Manila share
        name: share
        namespace: ''
      - description: Manage who may mount a Manila share
        name: share_access_rule
        namespace: ''
      - description: List Manila access rules
        name: share_access_rule_info
        namespace: ''
      - description: List Manila shares
        name: share_info
        namespace: ''
      - description: Manage a Manila share network
        name: share_network
        namespace: ''
      - description: List Manila share networks
        name: share_network_info
        namespace: ''
      - description: Manage a snapshot of a Manila share
        name: share_snapshot
        namespace: ''
      - description: List Manila share snapshots
        name: share_snapshot_info
        namespace: ''
      - description: Manage a Neutron subnet
        name: subnet
        namespace: ''
      - description: List Neutron subnets
        name: subnet_info
        namespace: ''
      - description: Manage a Cinder volume
        name: volume
        namespace: ''
      - description: List Cinder volumes
        name: volume_info
        namespace: ''
      - description: Manage a snapshot of a Cinder volume
        name: volume_snapshot
        namespace: ''
      - description: List Cinder volume snapshots
        name: volume_snapshot_info
        namespace: ''
    plugins:
      callback:
        - description: End a run with the list of OpenStack resources that it changes
          name: plan
          namespace: null
    release_date: '2026-12-25'
  1.1.0:
    changes:
      bugfixes:
        - A choice with ``url`` appended, such as ``absenturl``, is refused, except
          in ``interface``.
        - A deletion that keeps getting status 412 pauses between attempts.
        - A dry run keeps a parent's lists, such as a network's ``subnet_ids``, in
          step with the planned children.
        - A list of ten or more shares no longer fails if one of them has a replica.
        - A name never finds another project's unshared object, however the administrator's
          role is spelled.
        - A name with spaces around it means the object with exactly that name, if
          there is one.
        - A real change in one project no longer voids what is planned in another.
        - A replacement is refused before any write if the new object needs a setting
          that the default policy keeps for a role which the login lacks, such as
          a share's ``is_public`` or a port's ``binding_profile``. The old object
          was deleted first, and lost.
        - A replacement keeps the settings that have no option, or is refused.
        - A service works if its root path answers 403 or 503, and no message states
          an API version that the cloud did not.
        - A task that runs for real refuses a value that holds even a part of a dry
          run's ``(known after apply)``.
        - A token is renewed two minutes before it expires, also during a task.
        - An administrator whose role is spelled ``Admin`` may name any project in
          ``project``.
        - An empty list or dictionary in a text option is empty text, and a null suboption
          is an omitted one.
        - An empty value alone no longer replaces an object that holds data. With
          ``state=absent`` an empty parent is refused, and an empty ``cidr``, ``mac_address``,
          ``fixed_ips`` or ``vip_address`` draws a warning. An empty value that opens
          a firewall rule or a listener to all draws a warning.
        - An empty value in a field that the server always fills in counts as omitted.
          It used to replace a volume on every run, or give a read-only share rule
          write access.
        - Hosts that ask for the same object create it once, even if their connection
          options differ.
        - If a service fails on a character that its database cannot store, such as
          an emoji, the message names it.
        - In a dry run, an option whose value is known only after apply shows as ``may
          update``, and a name may contain such a value.
        - Messages name the cause for a dead proxy, and for ``auth_type`` ``admin_token``
          and ``v3oidcdeviceauthz``.
        - On MySQL and MariaDB, a tag or metadata key that changes only in letter
          case is changed, or refused before any write. It used to be overwritten
          or lost, or to fail on every run.
        - Ports that DHCP or OVN make no longer prevent or break a replacement.
        - The private options ``_run`` and ``_secrets`` no longer appear in documentation
          or messages.
        - With ``state=absent``, an object stays unless it agrees with the task's
          name, parent, address and port.
        - export - a service that forbids listing is left out, and a copy whose original
          has grown can be built elsewhere.
        - export - an untouched security group ``default`` is left out, also where
          Neutron's rule templates have descriptions.
        - lb_health_monitor - a UDP monitor can be changed on OpenStack 2023.1.
        - lb_pool - the replacement of a pool that an L7 policy points to is refused
          before any write.
        - network - a replacement is refused before any write if its provider options
          do not fit together, or if the MTU of a physical network may be too large
          for a tunnel.
        - plan callback - a plan is marked incomplete if a task of ``openstack.cloud``
          may write, or if a task decides with a value that is known only after apply.
          The JSON file of a run that was cut off says so too.
        - plan callback - a write by a task that was ended by the keyword ``timeout``
          is listed.
        - plan callback - counts the deletion in a replacement that failed.
        - recordset - CERT, HTTPS, SSHFP, SVCB and TXT records that Designate would
          accept but never serve are refused.
        - recordset - a CAA ``issue`` or ``issuewild`` record with parameters is refused.
          Designate accepted it, and then served it without them.
        - recordset - semicolons, parentheses and backslashes in CAA ``iodef``, NAPTR
          and SVCB records reach the DNS answer, and a stored record that Designate
          serves only in part because of them is repaired.
        - server_volume - several hosts can attach a multiattach volume at once, however
          long each attachment takes.
        - share - ``purge_metadata`` keeps the keys of Manila's drivers, such as ``__mount_options``.
        - share_access_rule - ``state=absent`` warns if a rule stays for the same
          name in other letter case.
        - subnet - a subnet that is replaced for a new ``cidr`` stays in its subnet
          pool. A range that the pool does not offer is refused, unless ``subnet_pool``
          is set to ``""``.
        - subnet and network - a deletion waits for a port that Manila is about to
          remove.
        - volume - ``image`` finds a hidden image by its name.
      minor_changes:
        - A deletion returns the objects that go with it, under ``removes``.
        - A diff's header names its object.
        - A dry run fails for overlapping subnets, an address that is taken or in
          no subnet, and a CNAME beside other records.
        - A dry run's time grows in proportion to its objects.
        - A member who runs an administrator's task is told so in one sentence.
        - A port, zone, recordset or part of a load balancer in an error state gets
          the task's update, which may repair it.
        - A task with nothing to change no longer waits for a backup, a transfer or
          a migration.
        - A value in ``filters`` may be spelled in any way that the module's option
          accepts.
        - Add ``apply``. It marks the objects of a set with a tag, a metadata key
          or the end of their description, and every other module leaves that mark
          alone.
        - An entry of ``clouds.yaml`` may have a list in ``interface``, and settings
          such as ``network_service_name``.
        - If a back end rounds a size up, the task succeeds and says which size to
          write.
        - In a dry run, the option ``project`` may name a project that an earlier
          task would create.
        - Where an entry of ``clouds.yaml`` has no password or CA file, as Horizon's
          has not, ``OS_PASSWORD`` and ``OS_CACERT`` supply them, unless the variables
          are for another cloud.
        - dns_zone - add ``shared_with`` and ``delete_shares``.
        - export - ``form=apply`` writes one ``apply`` task, and a comment at the
          top lists what the file lacks.
        - export - also writes the new kinds that belong to a project, a zone's ``shared_with``,
          and rules that name an address group. Servers come without their user data,
          and images without their data.
        - lb_listener - add ``client_authentication``, ``client_ca_tls_container_ref``
          and ``client_crl_container_ref``.
        - lb_listener - add ``default_pool``, ``tls_versions``, ``tls_ciphers``, ``alpn_protocols``,
          ``hsts_max_age``, ``hsts_include_subdomains``, ``hsts_preload`` and ``value_specs``.
        - lb_pool - add ``ca_tls_container_ref`` and ``crl_container_ref``.
        - lb_pool - add ``members``, the exact set, which is swapped in one request.
        - lb_pool - add ``tls_enabled``, ``tls_container_ref``, ``tls_versions``,
          ``tls_ciphers`` and ``alpn_protocols``.
        - network - add ``qos_policy``.
        - plan callback - ``markdown_path`` writes the plan for a pull request's comment.
        - plan callback - shows each value before and after, the items that leave
          a list and the objects that go with a parent.
        - plan callback - the JSON has ``format``, ``destructive`` and ``incomplete_because``,
          and each change has ``before``, ``after``, ``removes`` and ``certain``.
        - port - for an administrator, the ``mac_address`` of a port that is not bound
          changes in place.
        - port, subnet - a dry run of ``state=absent`` fails if a trunk or a router
          interface is in the way, and a port's result lists the port forwardings
          that go with it.
        - recordset - ``@`` and a name with no dot, as a record's target, are completed
          with the zone.
        - security_group, security_group_rule - add ``remote_address_group``.
        - share_network - ``security_services`` states its security services. A replacement
          keeps them, and is no longer refused for them.
        - volume - ``backup`` restores a backup into a new volume. ``purge_metadata``
          keeps Cinder's key ``src_backup_id``.
        - volume - add ``is_read_only``, as an option and in the result.
      release_summary: A whole environment can now run on this collection alone. It
        adds servers, routers, floating IPs, images, an inventory plugin and an operator's
        resources; ``apply``, which manages a whole set in one task, in parallel and
        with pruning; and a plan that shows each value before and after. It also corrects
        several inputs that destroyed the wrong object. Every option and result of
        1.0.0 stays, and the files that its ``export`` wrote still run. Some unsafe
        inputs are now refused or delete nothing; the bugfixes list them.
      security_fixes:
        - Settings given to ``cloud`` as text are no longer quoted, with their password,
          in the error message.
    fragments:
      - connection.yml
      - dns-records-served-whole.yml
      - flavors-and-policies.yml
      - identity.yml
      - more-options.yml
      - networks-and-images.yml
      - never-by-accident.yml
      - plans.yml
      - release.yml
      - safer-replacements.yml
      - servers.yml
      - storage.yml
    modules:
      - description: Manage a Neutron address group
        name: address_group
        namespace: ''
      - description: List Neutron address groups
        name: address_group_info
        namespace: ''
      - description: Manage a Neutron address scope
        name: address_scope
        namespace: ''
      - description: List Neutron address scopes
        name: address_scope_info
        namespace: ''
      - description: Manage an application credential
        name: application_credential
        namespace: ''
      - description: List Keystone application credentials
        name: application_credential_info
        namespace: ''
      - description: Make a whole set of objects as listed, in parallel
        name: apply
        namespace: ''
      - description: Log in, and return the token
        name: auth
        namespace: ''
      - description: Manage a service in Keystone's catalog
        name: catalog_service
        namespace: ''
      - description: List Keystone services
        name: catalog_service_info
        namespace: ''
      - description: Manage a Nova flavor
        name: compute_flavor
        namespace: ''
      - description: Let a project use a private Nova flavor
        name: compute_flavor_access
        namespace: ''
      - description: List Nova flavors
        name: compute_flavor_info
        namespace: ''
      - description: Manage an endpoint in Keystone's catalog
        name: endpoint
        namespace: ''
      - description: List Keystone endpoints
        name: endpoint_info
        namespace: ''
      - description: Manage a Neutron floating IP
        name: floating_ip
        namespace: ''
      - description: List Neutron floating IPs
        name: floating_ip_info
        namespace: ''
      - description: Add a user to a Keystone group
        name: group_assignment
        namespace: ''
      - description: Manage a Nova host aggregate
        name: host_aggregate
        namespace: ''
      - description: List Nova host aggregates
        name: host_aggregate_info
        namespace: ''
      - description: Manage a Keystone domain
        name: identity_domain
        namespace: ''
      - description: List Keystone domains
        name: identity_domain_info
        namespace: ''
      - description: Manage a Keystone group
        name: identity_group
        namespace: ''
      - description: List Keystone groups
        name: identity_group_info
        namespace: ''
      - description: Manage a Keystone role
        name: identity_role
        namespace: ''
      - description: List Keystone roles
        name: identity_role_info
        namespace: ''
      - description: Manage a Keystone user
        name: identity_user
        namespace: ''
      - description: List Keystone users
        name: identity_user_info
        namespace: ''
      - description: Manage a Glance image
        name: image
        namespace: ''
      - description: List Glance images
        name: image_info
        namespace: ''
      - description: Manage an SSH key pair in Nova
        name: keypair
        namespace: ''
      - description: List Nova key pairs
        name: keypair_info
        namespace: ''
      - description: Manage an L7 policy of an Octavia listener
        name: lb_l7_policy
        namespace: ''
      - description: List Octavia L7 policies
        name: lb_l7_policy_info
        namespace: ''
      - description: Share a Neutron object with another project
        name: neutron_rbac_policy
        namespace: ''
      - description: List Neutron RBAC policies
        name: neutron_rbac_policy_info
        namespace: ''
      - description: Forward a port of a Neutron floating IP
        name: port_forwarding
        namespace: ''
      - description: List Neutron port forwardings
        name: port_forwarding_info
        namespace: ''
      - description: Manage a Keystone project
        name: project
        namespace: ''
      - description: List Keystone projects
        name: project_info
        namespace: ''
      - description: Manage a Neutron QoS policy
        name: qos_policy
        namespace: ''
      - description: List Neutron QoS policies
        name: qos_policy_info
        namespace: ''
      - description: Manage the quotas of a project
        name: quota
        namespace: ''
      - description: Give a Keystone role to a user or a group
        name: role_assignment
        namespace: ''
      - description: List Keystone role assignments
        name: role_assignment_info
        namespace: ''
      - description: Manage a Neutron router
        name: router
        namespace: ''
      - description: List Neutron routers
        name: router_info
        namespace: ''
      - description: Join a subnet to a Neutron router
        name: router_interface
        namespace: ''
      - description: Manage a Nova server
        name: server
        namespace: ''
      - description: Start, stop, reboot, rebuild, lock or shelve a server
        name: server_action
        namespace: ''
      - description: Manage a Nova server group
        name: server_group
        namespace: ''
      - description: List Nova server groups
        name: server_group_info
        namespace: ''
      - description: List Nova servers
        name: server_info
        namespace: ''
      - description: Set or remove keys in the metadata of a server
        name: server_metadata
        namespace: ''
      - description: Manage a replica of a Manila share
        name: share_replica
        namespace: ''
      - description: List Manila share replicas
        name: share_replica_info
        namespace: ''
      - description: Manage a Manila security service
        name: share_security_service
        namespace: ''
      - description: List Manila security services
        name: share_security_service_info
        namespace: ''
      - description: Manage a Manila share type
        name: share_type
        namespace: ''
      - description: Let a project use a private Manila share type
        name: share_type_access
        namespace: ''
      - description: List Manila share types
        name: share_type_info
        namespace: ''
      - description: Manage a Neutron subnet pool
        name: subnet_pool
        namespace: ''
      - description: List Neutron subnet pools
        name: subnet_pool_info
        namespace: ''
      - description: Manage a Neutron trunk
        name: trunk
        namespace: ''
      - description: List Neutron trunks
        name: trunk_info
        namespace: ''
      - description: Manage a backup of a Cinder volume
        name: volume_backup
        namespace: ''
      - description: List Cinder volume backups
        name: volume_backup_info
        namespace: ''
      - description: Manage a Cinder volume type
        name: volume_type
        namespace: ''
      - description: Let a project use a private Cinder volume type
        name: volume_type_access
        namespace: ''
      - description: List Cinder volume types
        name: volume_type_info
        namespace: ''
    plugins:
      inventory:
        - description: Nova's servers as an inventory
          name: openstack
          namespace: null
    release_date: '2026-12-29'
  2.0.0:
    changes:
      breaking_changes:
        - A dictionary of suboptions whose values are all null is refused. Write ``{}``
          if that is meant.
        - A text option refuses a list or a dictionary, which was sent in Python's
          spelling. Pass it through ``to_json``.
        - An empty value is refused in ``security_groups``, ``allowed_cidrs``, ``client_authentication``,
          ``access_level``, ``expires_at``, ``public_key``, ``gateway_ip``, ``records``,
          an RBAC policy's ``action``, a QoS rule's ``direction`` and an image's source,
          and in the authority or revocation list of an object that uses TLS. Use
          ``default(omit, true)``.
        - An empty value is refused in an option that narrows a search, such as ``load_balancer``
          or ``user_domain``, in ``_info`` modules too, and with ``state=absent``
          in every option that identifies the object. Use ``default(omit, true)``.
        - An empty value no longer clears a link, a setting or a list, such as a router's
          ``network``, ``qos_policy``, ``default_pool``, ``dns_name`` or ``dns_nameservers``.
          Write ``none``, or ``[]`` for a list. For a subnet's gateway, set ``disable_gateway_ip``.
          An empty value still passes where the object has none.
        - On a cloud that reports more use than it enforces, a dry run, a set or a
          replacement may now be refused. Set ``check_quota=false``, for example in
          the ``module_defaults`` of ``group/converge.openstack.openstack``.
        - With ``state=absent``, ``fixed_ips=[]`` matches only a port without addresses.
          Omit it to match any.
        - With ``state=absent``, a name with spaces around it no longer means the
          name without them. Use the filter ``trim``.
        - all modules - a task is refused if ``module_defaults`` give ``cloud``, ``auth``,
          ``region_name`` or ``project`` only to ``group/openstack.cloud.openstack``,
          or an option only to that collection's module of the same name. Give the
          defaults to ``group/converge.openstack.openstack``, or to this collection's
          module, too.
        - all modules - an empty ``region_name`` is refused on a cloud with several
          regions, where it chose the default one. Omit the option, as with ``default(omit,
          true)``.
        - application_credential - a credential with a role that ``roles`` does not
          list fails the task, unless that is an implied ``manager``, ``member`` or
          ``reader``. List the role, or delete the credential and create it anew.
        - inventory - there is no ``meta-`` group for a key that sounds like a secret,
          since its name showed the value. Use ``keyed_groups`` if you need one.
        - apply - ``plan_id`` covers secrets, the content of files, refs and the region,
          so ids from earlier releases no longer match. Plan again.
        - apply - a ``floating_ip`` entry with ``state=absent`` and no ``purge`` also
          takes the address out of the set. Add ``purge=true`` to release it.
        - apply - a floating IP that a server's or load balancer's entry allocates
          from now on goes with it. To keep an address, list it as a ``floating_ip``
          entry with ``keep=true``.
        - apply - a leftover that an entry names, such as a listed server's image,
          is not pruned. Take the name out of that entry, or list the leftover once
          with ``keep=true``.
        - apply - a null ``approved`` or ``keep``, an image's ``owner``, entries that
          undo each other, ``prune`` with only absent entries, and a teardown with
          a kept entry that finds nothing are refused. Omit or correct them.
        - apply - a router is not pruned while it has an unmarked interface in a subnet
          outside the set, or on a port that was there before. Run the set once before
          a teardown, which marks those that ``interfaces`` lists.
        - apply - an entry with ``state=absent`` or ``allow_replace``, and an exact
          list such as ``interfaces``, pass the same guards as pruning. They no longer
          take along or cut off what is outside the set. List those objects as absent
          too, or delete them with ordinary tasks.
        - apply - attachments, router interfaces, server groups and adopted firewall
          rules are pruned. The first run marks those that are listed, which shows
          as a change of ``set``. Give ``keep=true`` to any that should outlast its
          entry.
        - apply - releasing a floating IP needs consent, unless it is on a server
          that is pruned with consent. Add ``floating_ip`` to ``allow_data_loss``.
        - apply - servers are resized and rebooted one at a time. For the old speed,
          set ``serial`` to their number.
        - apply - the first run records each listed server's image and user data in
          its metadata, which shows as a change of ``record``. Run it once before
          you change user data, and before a check for drift.
        - apply - with ``prune`` or ``state=absent`` it also searches Swift, Barbican
          and Heat, and its plan is incomplete where the cloud lacks one or the login
          may not read it, as with a reader in Swift and Barbican. List those in ``skip_services``.
        - apply - with ``prune`` or ``state=absent``, a service that is missing from
          the catalog or refuses the login makes the plan incomplete. On a cloud without
          Manila, for example, add ``Manila`` to ``skip_services``.
        - apply, application_credential, auth, keypair, share_access_rule, share_access_rule_info
          - a result that holds a secret is hidden from a playbook's output and from
          callbacks. Take the secret from the variable of ``register``.
        - apply, application_credential, auth, keypair, share_access_rule, share_access_rule_info
          - a task that may return a secret is refused with ``async`` and ``poll=0``,
          and runs without a job if it is polled. Remove ``async``, or set ``no_log=true``
          on the task and on its ``async_status``.
        - identity_role - ``state=absent`` refuses a role that is assigned. Remove
          the assignments first, or set ``force=true``.
        - identity_user - ``update_password=always`` without ``password`` is refused.
          Give one, or omit the option.
        - image - a ``checksum`` that neither Glance nor the file can verify is refused.
          Give another hash, or omit it.
        - image - a ``filename`` that does not exist fails the task even if the image
          does. Omit it, or give ``checksum`` too.
        - image - a compressed file, or a ``uri`` that names one, is refused for a
          disk. Unpack it. Set ``allow_compressed=true`` for a raw ramdisk, or where
          Glance's import unpacks it.
        - image - a file is compared with an image that another tool has imported.
          If that import converted it, replace the image once with ``allow_replace``
          and ``use_import``, or omit ``filename``.
        - image - a qcow2 file is not sent as ``raw``. Set ``disk_format=qcow2``.
        - image - an administrator needs a role in ``project`` or ``owner`` to make
          an image from a volume there. Assign one.
        - keypair - a task fails if the reply with a generated private key was lost.
          Delete the key pair and run it again.
        - openstack inventory - ``fail_on_errors`` is true by default. To go on without
          a cloud that cannot be read, set it to false, or leave that cloud out of
          ``only_clouds``.
        - openstack inventory - a server with the name of a group goes by its id.
          Rename the server or the group, or move its ``host_vars`` to the id.
        - openstack inventory - an unknown key, an empty ``only_clouds`` other than
          ``[]``, a ``network`` that no server is on, and a filter that Nova ignores
          for the login are refused. Correct or remove them.
        - plan callback - a plan is incomplete if an option that cannot change in
          place depends on a value that is known only after apply. Set ``allow_replace``
          there, or give the value.
        - port - a change of ``fixed_ips`` is refused while a port forwarding leads
          to an address that would go, since Neutron would delete that forwarding.
          Remove it first.
        - recordset - with ``records``, ``state=absent`` removes only those. Omit
          it to delete the whole recordset. A null ``records`` is refused.
        - role_assignment - ``state=absent`` fails if ``domain`` lacks the user, group
          or project, and a namesake in another domain has the assignment. Set ``user_domain``,
          ``group_domain`` or ``project_domain``.
        - role_assignment, group_assignment, identity_group, identity_domain - a task
          cannot take the role ``admin`` or ``manager`` from its own login, even through
          a group. Use another login.
        - security_group, security_group_rule - an empty ``protocol``, ``direction``
          or ``ether_type`` is refused, and so is an empty or null remote end if the
          rule has no other. To allow all, omit the option or write ``any`` or ``0.0.0.0/0``.
        - server - ``allow_replace`` now also replaces a server with volumes, floating
          IPs or ports of your own, which was refused. Remove the option from a task
          that relied on that refusal.
        - server - ``security_groups`` lists the groups that the server's ports have
          together, and only the difference is applied. A port no longer gets a listed
          group that another port has, unless its only group is ``default``. To give
          a port particular groups, use the ``port`` module. For a server with several
          ports, the diff has the groups by port.
        - server - ``terminate_volume`` changes an existing server, which needs Nova
          API version 2.85. Check that tasks with ``terminate_volume=true`` mean it
          for their existing servers, or omit the option.
        - server - ``volume_size`` without ``boot_from_volume`` is refused for a new
          server. Add ``boot_from_volume=true``, or ``false`` for a disk on the host.
        - server - a new server with ``security_groups`` is refused if none of its
          interfaces has port security. Omit the option.
        - server - a replacement is refused if the server's ports have different groups,
          if a port is disabled or its port security is not its network's, or if the
          key pair is another user's. Give ``key_name``, or delete the server first.
        - server - a server with less RAM than ``flavor_ram`` is no longer left as
          it is. Set ``allow_restart=true`` to resize it, or lower ``flavor_ram``.
        - server - below Nova API version 2.85, a replacement with ``boot_volume``
          and ``terminate_volume=true`` is refused, since a failed build would delete
          that volume. Omit ``terminate_volume``.
        - server, loadbalancer - a replacement is refused while a port forwarding
          leads to a port that would go, since Neutron would delete that forwarding.
          Remove it first.
        - server_action - a rebuild has the action ``rebuild``, and makes a plan destructive.
          It is refused for a boot volume that Nova did not make for the server, which
          it would wipe. Make a new server from another volume.
        - share_access_rule - ``state=absent`` fails while a lock hides a rule's client,
          or a user's rule differs only in letter case. Run it as an administrator,
          or give the rule's own spelling.
        - share_replica - a task that names the zone of a share's only copy fails.
          Name another zone, or set ``is_active=true``.
      bugfixes:
        - A list that Keystone cuts short is read to its end, or fails the task.
        - A task on the controller starts no further write once Ansible has been killed.
        - A task with ``no_log`` no longer prints the text of its warnings, which
          may hold names.
        - An administrator who names another project's object is told which project
          has it.
        - Escape codes in a name no longer reach the terminal, and a value that is
          nested too deeply gets a clear error.
        - Metadata whose key sounds like a secret is masked in a diff and in ``apply``'s
          ``changes`` as in a plan, also where the key is written like ``dbPassword``.
          A short value no longer masks parts of sizes and ids.
        - A broken connection is tried again also where the request follows an error,
          as in the search after a creation without a clear answer.
        - Only a missing extension or a 404 is taken for a cloud without default security
          group rules.
        - Separate runs and ``async`` tasks that reuse floating IPs get distinct ones.
        - Separate runs that create the same object at the same moment leave one.
        - Users and groups are found in every domain where Keystone has a driver for
          each.
        - all modules - a killed run leaves no usable token on disk. The run's files
          are encrypted with a key in memory.
        - all modules - a task that has moved from ``openstack.cloud`` no longer falls
          back to the cloud of ``OS_CLOUD``.
        - all modules - text such as ``(known-good)`` is no longer taken for a value
          that a dry run has only planned.
        - application_credential - a generated secret outlasts a lost reply.
        - apply - a dry run prunes what earlier tasks and hosts have planned, and
          a task that plans followed by one that applies passes under ``--check``.
        - apply - a typo in a teardown's entry, a volume without a name and a port
          that was attached to a router no longer cost an object that was to stay.
        - apply - among objects of one name, the set's member is the one meant. A
          stranger's namesake made it delete its own.
        - apply - hidden images are pruned, and a server with ``wait=false`` no longer
          gets a floating IP.
        - apply, application_credential, auth, keypair, share_access_rule, share_access_rule_info
          - a token, a generated secret or private key, or a Ceph key is no longer
          printed with ``-v``.
        - export - ports without a name that Nova did not make are exported.
        - export - with ``form=apply``, a value that looks like a ref stays text.
        - image - ``purge_properties`` leaves the encryption key of an image that
          was made from an encrypted volume.
        - image - ``state=absent`` does not wait for an import or upload to end.
        - image - a changed file or format is a change after Glance has copied the
          image to another store.
        - image - a replacement from a volume no longer takes an empty image that
          an earlier run left for the new one.
        - image - a rerun right after an upload that was cut off no longer fails with
          "from saving to saving".
        - image - an administrator's image from a volume is made in the task's project.
        - image - an image that its import converts settles with ``checksum``, and
          a replacement sends the format that was first sent.
        - image - if the store refuses to delete the old image, as Ceph does while
          it has clones, a replacement hides it.
        - keypair - a public key may begin with a byte order mark, and its file may
          be in UTF-16. A key in PuTTY's format is refused with the command that converts
          it.
        - openstack inventory - ``cloud`` and ``clouds`` choose the clouds, as ``only_clouds``
          does. They were ignored.
        - openstack inventory - the address of a server with a group's name no longer
          lands on that group's hosts.
        - openstack inventory - the cache no longer answers for another cloud, project,
          region or filter.
        - plan callback - a task with a templated ``action`` no longer draws a warning
          from Ansible.
        - plan callback - in a real run, the JSON's totals leave out tasks with ``check_mode``.
        - quota - the diff of ``state=absent`` lists only the volume types that have
          a limit, and a dry run resets a planned type's too.
        - router - for an administrator, a new gateway keeps SNAT on where the cloud's
          default is off. A member's task fails and says that SNAT is off.
        - server - ``flavor_ram`` passes over flavors that cannot boot the image,
          such as those without a disk.
        - server - ``security_groups`` no longer gives each port the groups of all
          the others.
        - server - ``state=absent`` deletes a server that is stuck in a build, a reboot
          or a change of power, without waiting.
        - server - ``terminate_volume=false`` saves the boot volume of an existing
          server, also with ``state=absent`` and in a teardown.
        - server - ``userdata`` that is a dictionary or a list is sent as JSON, and
          ``!!binary`` as its bytes.
        - server - a ``boot_volume`` with ``terminate_volume`` survives a failed build,
          from Nova API version 2.85. Such a creation always waits.
        - server - a replacement is refused before the deletion if the login may not
          choose the address or use the network or the flavor, or if the key pair
          or the image can no longer be used.
        - server - a replacement keeps the tags of its interfaces, and sends scheduler
          hints in a form that Nova takes.
        - server - where Nova soft-deletes, a replacement and a set delete the server
          for good. ``state=absent`` leaves it restorable, and no longer reports its
          ports and volumes as removed.
        - server - with ``security_groups``, a network without port security no longer
          fails the build.
        - server, loadbalancer - a deletion names the port forwardings that go with
          it.
        - server, server_info, apply, export and the inventory - they fail while a
          Nova cell with servers of the project is down. They took those servers for
          missing.
        - trunk - a subport with ``segmentation_type=inherit`` is no longer removed
          and added on each run.
      major_changes:
        - A dry run, a set and a replacement know the quotas of Nova, Cinder, Neutron,
          Manila, Octavia and Designate, and are refused before any write if they
          do not fit. The plan shows the use before and after.
        - Every module of ``openstack.cloud`` 2.6.0 is here. New are those for bare
          metal, Magnum and federation, and ``compute_service``, ``compute_service_info``,
          ``config``, ``network_segment``, ``resource``, ``resources``, ``trait``,
          ``volume_image_metadata``, ``volume_manage``, ``volume_retype``, ``volume_service_info``
          and ``volume_type_encryption``.
        - Swift, Barbican and Heat, with the modules ``object_container``, ``object``,
          ``object_sync``, ``secret``, ``secret_container`` and ``stack``, their ``_info``
          modules, and the lookup ``secret``.
        - apply - ``resources`` may be a list of parts, and the new lookup ``each``
          makes one for each item.
        - apply - servers that are restarted, rebuilt or replaced take turns, ``serial``
          at a time, each with its pool members disabled.
        - server - ``allow_rebuild`` applies another image, user data or key pair.
          Without it, such a server is listed as ``outdated``.
      minor_changes:
        - A dry run can plan a floating IP on a new load balancer's ``vip_port_id``,
          and planned ids that a template appends to a list, slices or passes through
          ``unique``.
        - Every module whose name can change takes ``renamed_from``.
        - In a dry run, a task that logs in as a user whom the plan would create makes
          the plan incomplete, where it failed.
        - Tasks start sooner. Python keeps the collection's bytecode, and only the
          part of openstacksdk that reads the settings is loaded.
        - apply - ``take_from`` moves members from other sets, and ``allow_data_loss``
          takes one object as ``kind/name``.
        - apply - a firewall rule can be kept, and moved to another set.
        - apply - a new object is a member from its creation request on, so a teardown
          also removes what failed or was cut off.
        - apply - a server that is pruned goes after its pool members and records.
          A member whose first build has failed is made again.
        - apply - new and pruned ports take fewer requests, and the time for a group's
          rules grows in step with their number.
        - apply - the run makes only the writes that its plan holds, in an order that
          follows from what each change frees and takes. The result has ``incomplete_because``.
        - export - it writes clusters and their templates. On a cloud without Magnum
          it says so, unless ``kinds`` leaves them out.
        - export - it writes containers, secrets and stacks, and leaves out the objects
          that a stack manages.
        - image - ``checksum`` takes SHA-256 and SHA-512 too.
        - image - ``keep_previous`` keeps the old image, hidden, when the content
          changes.
        - image - in a dry run, ``owner`` may name a project that an earlier task
          would create.
        - lb_listener, lb_pool - their certificate options also take the name or id
          of a secret or a secret container.
        - plan callback - a change that a real run has only planned is marked ``(only
          planned)``.
        - plan callback - a change lists under ``adds`` and ``leaves`` the further
          objects that it gets or leaves behind.
        - plan callback - a refused plan shows its other changes, with each refusal
          beside them. The Markdown has a Mermaid picture. The JSON gains ``outdated``,
          ``refusals``, ``quotas``, ``unread_quotas`` and ``plan_ids``.
        - plan callback - it reads templates with Jinja's parser to find a calculation
          with a planned value. It notices more of them, such as ``| length`` of an
          unknown list, and no longer takes a list of planned ids for one.
        - project - ``tags`` and ``parent_id`` in ``extra_specs`` mean the options
          ``tags`` and ``parent``.
        - project, identity_domain - a refused deletion also names clusters, their
          templates, and a domain's identity providers.
        - project, identity_domain - a refused deletion also names stacks and, if
          the login has a role in the project, containers and secrets.
        - project, identity_domain - a refused deletion also names the project's trunks
          and share snapshots.
        - server - ``volume_type`` sets the type of a new boot volume.
        - server - a replacement takes over the user's own ports, the volumes and
          the floating IPs. With ``allow_replace``, a server whose first build has
          failed is made again.
      release_summary: 'To upgrade from 1.1:


        1. Run each playbook with ``--check``. Input that could lose data, open access
        or act on the wrong object is now refused. The upgrade steps below say what
        to write in each case.

        2. On a cloud without Manila, Octavia, Designate, Swift, Barbican or Heat,
        list those under ``skip_services`` in each ``apply`` that prunes.

        3. Run each ``apply`` once, with no other edit. It marks attachments, router
        interfaces and server groups, and records each server''s image and user data.
        Give ``keep: true`` first to any of those that should outlast its entry.

        4. Plan again wherever you have kept a ``plan_id``.


        Exports, the plan''s JSON and the marks of 1.1 need no step. With this release
        ``apply`` makes only the writes that its plan holds, knows the quotas and
        rolls a change over running servers, and every module of ``openstack.cloud``
        is here.

        '
    fragments:
      - all-modules.yml
      - ansible.yml
      - defaults.yml
      - images-and-identity.yml
      - nova.yml
      - quotas.yml
      - second-day.yml
      - sets.yml
      - summary.yml
      - swift-barbican-heat.yml
      - tidy.yml
    modules:
      - description: Manage a deploy template in Ironic
        name: baremetal_deploy_template
        namespace: ''
      - description: List Ironic deploy templates
        name: baremetal_deploy_template_info
        namespace: ''
      - description: Have Ironic inspect the hardware of a bare\-metal node
        name: baremetal_inspect
        namespace: ''
      - description: Manage a bare\-metal node in Ironic
        name: baremetal_node
        namespace: ''
      - description: Deploy or undeploy a bare\-metal node, power it, or put it in
          maintenance
        name: baremetal_node_action
        namespace: ''
      - description: List Ironic bare\-metal nodes
        name: baremetal_node_info
        namespace: ''
      - description: Manage a port of a bare\-metal node in Ironic
        name: baremetal_port
        namespace: ''
      - description: Manage a port group of a bare\-metal node in Ironic
        name: baremetal_port_group
        namespace: ''
      - description: List Ironic bare\-metal port groups
        name: baremetal_port_group_info
        namespace: ''
      - description: List Ironic bare\-metal ports
        name: baremetal_port_info
        namespace: ''
      - description: Manage a Magnum cluster
        name: coe_cluster
        namespace: ''
      - description: List Magnum clusters
        name: coe_cluster_info
        namespace: ''
      - description: Manage a Magnum cluster template
        name: coe_cluster_template
        namespace: ''
      - description: List Magnum cluster templates
        name: coe_cluster_template_info
        namespace: ''
      - description: Enable or disable Nova's compute service on a host
        name: compute_service
        namespace: ''
      - description: List Nova compute services
        name: compute_service_info
        namespace: ''
      - description: Read the settings of the configured clouds
        name: config
        namespace: ''
      - description: Manage an identity provider in Keystone
        name: federation_idp
        namespace: ''
      - description: List Keystone identity providers
        name: federation_idp_info
        namespace: ''
      - description: Manage a federation mapping in Keystone
        name: federation_mapping
        namespace: ''
      - description: List Keystone mappings
        name: federation_mapping_info
        namespace: ''
      - description: Manage a protocol of an identity provider in Keystone
        name: keystone_federation_protocol
        namespace: ''
      - description: List Keystone federation protocols
        name: keystone_federation_protocol_info
        namespace: ''
      - description: Manage a segment of a Neutron network
        name: network_segment
        namespace: ''
      - description: List Neutron network segments
        name: network_segment_info
        namespace: ''
      - description: Manage an object in a Swift container
        name: object
        namespace: ''
      - description: Manage a Swift container
        name: object_container
        namespace: ''
      - description: List Swift containers
        name: object_container_info
        namespace: ''
      - description: List Swift objects
        name: object_info
        namespace: ''
      - description: Upload the files of a folder to a Swift container
        name: object_sync
        namespace: ''
      - description: Manage an object of any type that openstacksdk knows
        name: resource
        namespace: ''
      - description: List objects of any type that openstacksdk knows
        name: resources
        namespace: ''
      - description: Manage a Barbican secret
        name: secret
        namespace: ''
      - description: Manage a Barbican container of secrets
        name: secret_container
        namespace: ''
      - description: List Barbican secret containers
        name: secret_container_info
        namespace: ''
      - description: List Barbican secrets
        name: secret_info
        namespace: ''
      - description: Manage a Heat stack
        name: stack
        namespace: ''
      - description: List Heat stacks
        name: stack_info
        namespace: ''
      - description: Manage a custom trait in Placement
        name: trait
        namespace: ''
      - description: List Placement traits
        name: trait_info
        namespace: ''
      - description: Set image properties of a Cinder volume
        name: volume_image_metadata
        namespace: ''
      - description: Make a volume of a disk that a back end has, or give the disk
          back
        name: volume_manage
        namespace: ''
      - description: Give a Cinder volume another type
        name: volume_retype
        namespace: ''
      - description: List Cinder volume services
        name: volume_service_info
        namespace: ''
      - description: Manage the encryption of a Cinder volume type
        name: volume_type_encryption
        namespace: ''
    plugins:
      lookup:
        - description: Evaluate a variable once for each item
          name: each
          namespace: null
        - description: Read the payload of a Barbican secret
          name: secret
          namespace: null
    release_date: '2027-01-03'
