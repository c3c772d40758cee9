#!/usr/bin/env bash
# Usage: demo.sh LOCAL
# Takes the example servers through their whole life on the demo's sandbox, which must be running.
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
step "A dry run on an empty project" examples/servers/build.yml --check
step "The real run" examples/servers/build.yml
step "Again, with nothing to change" examples/servers/build.yml
step "Some changes" examples/servers/change.yml
printf '\n### The project as a playbook: %s\n' "$1/demo/exported.yml"
ansible localhost -m converge.openstack.export -a "dest=$1/demo/exported.yml" </dev/null
step "That playbook, with nothing to change" "$1/demo/exported.yml"
step "The teardown" examples/servers/remove.yml
step "A smaller stack, to try things on" examples/stack.yml

cat <<NEXT
The sandbox is still running. To try more:

  . .local/demo/activate
  ansible localhost -m converge.openstack.volume -a 'name=scratch size=1' --diff
  ansible-playbook examples/day2.yml --check --diff
  ansible localhost -m converge.openstack.export -a dest=.local/site.yml
  ansible-playbook examples/teardown.yml
  ansible-playbook examples/set.yml

To stop it: make demo-stop
NEXT
