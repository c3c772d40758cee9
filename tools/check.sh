#!/usr/bin/env bash
# Usage: check.sh LOCAL sanity|ansible-lint|docs|changelog [ARGUMENT...]
# Runs one of Ansible's own checks on a copy of the work tree. They all want a real folder named
# ansible_collections/converge/openstack, and ansible-test silently skips whatever an enclosing repository ignores.
set -euo pipefail
local=$1 check=$2
shift 2
cd "$(dirname "$0")/.."

collections=$local/checks/$check
copy=$collections/ansible_collections/converge/openstack
rm -rf "$collections"
mkdir -p "$copy" "$local/checks/home"
tar --create --exclude=./.git --exclude=./.local --exclude=./.ansible --exclude=./.hypothesis --exclude='.*_cache' \
  --exclude=__pycache__ . | tar --extract --directory "$copy"
cd "$copy"
export HOME=$local/checks/home ANSIBLE_COLLECTIONS_PATH=$collections
unset ANSIBLE_HOME XDG_CACHE_HOME
git init --quiet --initial-branch main

case $check in
  sanity)
    # The name holds the version of pip that the ansible-core in tests/requirements.txt asks for.
    mkdir -p "$HOME/.ansible/test/cache"
    cp tools/get_pip.py "$HOME/.ansible/test/cache/get_pip_24_2.py"
    ansible-test sanity --local --python "$(python -c 'import sys; print("%d.%d" % sys.version_info[:2])')" "$@"
    ;;
  ansible-lint) ansible-lint --profile production --strict --offline "$@" ;;
  docs) antsibull-docs lint-collection-docs --plugin-docs --validate-collection-refs self "$@" . ;;
  changelog)
    antsibull-changelog lint "$@"
    antsibull-changelog lint-changelog-yaml --strict changelogs/changelog.yaml
    ;;
  *)
    echo "There is no check named $check." >&2
    exit 2
    ;;
esac
