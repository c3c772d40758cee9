---
minor_changes:
  - Tasks start sooner. Python keeps the collection's bytecode, and only the part of openstacksdk that reads the settings is
    loaded.
  - plan callback - it reads templates with Jinja's parser to find a calculation with a planned value. It notices more of
    them, such as ``| length`` of an unknown list, and no longer takes a list of planned ids for one.
  - image - in a dry run, ``owner`` may name a project that an earlier task would create.
  - project, identity_domain - a refused deletion also names the project's trunks and share snapshots.
bugfixes:
  - image - a rerun right after an upload that was cut off no longer fails with "from saving to saving".
