---
namespace: converge
name: openstack
version: 1.0.0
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
build_ignore:
  - .*
  - "*.tar.gz"
  - Makefile
  - pyproject.toml
  - tests
  - tools
