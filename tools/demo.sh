#!/usr/bin/env bash
# Usage: demo.sh LOCAL
# Plans, builds and reruns the example stack on the demo's sandbox, which must be running.
set -euo pipefail
for name in "${!OS_@}"; do unset "$name"; done
settings=$1/demo/activate
cat >"$settings" <<SETTINGS
export PATH="$1/env/bin:\$PATH" ANSIBLE_COLLECTIONS_PATH="$1/collections"
export OS_CLIENT_CONFIG_FILE="$1/demo/clouds.yaml" OS_CLOUD=sandbox
export ANSIBLE_CALLBACKS_ENABLED=converge.openstack.plan
export ANSIBLE_LOCALHOST_WARNING=false ANSIBLE_INVENTORY_UNPARSED_WARNING=false
SETTINGS
# shellcheck source=/dev/null
. "$settings"

step() {
  printf '\n### %s: ansible-playbook %s\n' "$1" "${*:2}"
  ansible-playbook "${@:2}" </dev/null
}
step "A dry run" examples/stack.yml --check --diff
step "The real run" examples/stack.yml
step "Again, with nothing to change" examples/stack.yml

cat <<NEXT
The sandbox is still running. To try more:

  . .local/demo/activate
  ansible localhost -m converge.openstack.volume -a 'name=scratch size=1' --diff
  ansible-playbook examples/day2.yml --check --diff
  ansible localhost -m converge.openstack.export -a dest=.local/site.yml
  ansible-playbook examples/teardown.yml

To stop it: make demo-stop
NEXT
