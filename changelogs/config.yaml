---
title: converge.openstack
changelog_filename_template: ../CHANGELOG.rst
changelog_filename_version_depth: 0
changelog_nice_yaml: true
changelog_sort: version
changes_file: changelog.yaml
changes_format: combined
ignore_other_fragment_extensions: true
keep_fragments: false
notesdir: fragments
output_formats: [md]
prelude_section_name: release_summary
prelude_section_title: Release Summary
sanitize_changelog: true
sections:
  - [breaking_changes, Upgrade Steps]
  - [major_changes, Major Changes]
  - [minor_changes, Minor Changes]
  - [deprecated_features, Deprecated Features]
  - [removed_features, Removed Features]
  - [security_fixes, Security Fixes]
  - [bugfixes, Bugfixes]
trivial_section_name: trivial
use_fqcn: true
vcs: git
