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
        - export - an untouched security group ``default`` is left out, also where Neutron's
          rule templates have descriptions.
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
