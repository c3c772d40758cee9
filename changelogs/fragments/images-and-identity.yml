breaking_changes:
  - image - a compressed file, or a ``uri`` that names one, is refused for a disk. Unpack it. Set ``allow_compressed=true``
    for a raw ramdisk, or where Glance's import unpacks it.
  - image - a ``filename`` that does not exist fails the task even if the image does. Omit it, or give ``checksum`` too.
  - image - a ``checksum`` that neither Glance nor the file can verify is refused. Give another hash, or omit it.
  - image - a file is compared with an image that another tool has imported. If that import converted it, replace the
    image once with ``allow_replace`` and ``use_import``, or omit ``filename``.
  - image - a qcow2 file is not sent as ``raw``. Set ``disk_format=qcow2``.
  - image - an administrator needs a role in ``project`` or ``owner`` to make an image from a volume there. Assign one.
  - identity_role - ``state=absent`` refuses a role that is assigned. Remove the assignments first, or set ``force=true``.
  - identity_user - ``update_password=always`` without ``password`` is refused. Give one, or omit the option.
  - role_assignment, group_assignment, identity_group, identity_domain - a task cannot take the role ``admin`` or
    ``manager`` from its own login, even through a group. Use another login.
  - role_assignment - ``state=absent`` fails if ``domain`` lacks the user, group or project, and a namesake in another
    domain has the assignment. Set ``user_domain``, ``group_domain`` or ``project_domain``.
  - application_credential - a credential with a role that ``roles`` does not list fails the task, unless that is an
    implied ``manager``, ``member`` or ``reader``. List the role, or delete the credential and create it anew.
minor_changes:
  - image - ``checksum`` takes SHA-256 and SHA-512 too.
  - project - ``tags`` and ``parent_id`` in ``extra_specs`` mean the options ``tags`` and ``parent``.
bugfixes:
  - image - ``purge_properties`` leaves the encryption key of an image that was made from an encrypted volume.
  - image - a changed file or format is a change after Glance has copied the image to another store.
  - image - an image that its import converts settles with ``checksum``, and a replacement sends the format that was
    first sent.
  - image - if the store refuses to delete the old image, as Ceph does while it has clones, a replacement hides it.
  - image - a replacement from a volume no longer takes an empty image that an earlier run left for the new one.
  - image - ``state=absent`` does not wait for an import or upload to end.
  - image - an administrator's image from a volume is made in the task's project.
  - Users and groups are found in every domain where Keystone has a driver for each.
  - A list that Keystone cuts short is read to its end, or fails the task.
  - application_credential - a generated secret outlasts a lost reply.
