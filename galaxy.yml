---
namespace: converge
name: openstack
version: 2.0.0
readme: README.md
authors:
  - The converge.openstack maintainers
description: Idempotent OpenStack resources with a true dry run, exact diffs and real waits.
license:
  - GPL-3.0-or-later
tags:
  - cloud
  - openstack
  - infrastructure
  - storage
  - networking
# Galaxy demands a repository. This reserved name stands in until the project has a public home.
repository: https://git.example.org/converge/openstack
build_ignore:
  - .*
  - "*.tar.gz"
  - Makefile
  - changelogs/.plugin-cache.yaml
  - pyproject.toml
  - tests
  - tools
