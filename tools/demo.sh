#!/usr/bin/env bash
# Usage: demo.sh LOCAL
# Builds the example clusters on the demo's sandbox, which must be running, and rolls another image over one of them.
set -euo pipefail
for name in "${!OS_@}"; do unset "$name"; done
demo=$1/demo
cat >"$demo/activate" <<SETTINGS
export PATH="$1/env/bin:\$PATH" ANSIBLE_COLLECTIONS_PATH="$1/collections"
export OS_CLIENT_CONFIG_FILE="$demo/guides-clouds.yaml" OS_CLOUD=mycloud
export ANSIBLE_CALLBACKS_ENABLED=converge.openstack.plan
export ANSIBLE_LOCALHOST_WARNING=false ANSIBLE_INVENTORY_UNPARSED_WARNING=false
SETTINGS
# shellcheck source=/dev/null
. "$demo/activate"
cluster=${demo#"$PWD/"}/cluster.yml
log=$demo/demo.log
: >"$log"

# Prints only the plan that the run ends with. The tasks go to the log.
plan_of() {
  local output
  if ! output=$(ansible-playbook "$@" </dev/null 2>&1); then
    printf '%s\n' "$output" >&2
    return 1
  fi
  printf '%s\n' "$output" >>"$log"
  sed -e '1,/^OPENSTACK \*/d' -e '/^Quota: /d' -e '/^$/d' <<<"$output"
}

show() {
  printf '\n$ ansible-playbook %s\n' "$*"
  plan_of "$@"
}

show_total() {
  printf '\n$ ansible-playbook %s\n' "$*"
  plan_of "$@" | tail -n 1
}

plan_of tools/demo.yml -e "{\"demo\": \"$demo\"}" >/dev/null
[ -e "$cluster" ] || cp examples/cluster.yml "$cluster"

printf '\n### Staging and production, from a copy of examples/cluster.yml: planned, built, and run again\n'
show_total "$cluster" --check
show_total "$cluster"
show_total "$cluster"

# A second demo on the same sandbox rolls the image back.
old=$(awk '$1 == "image:" { print $2; exit }' "$cluster")
new=$([ "$old" = debian-13 ] && echo blank || echo debian-13)
edited=$(awk -v new="$new" '$1 == "image:" && !done++ { sub(/image:.*/, "image: " new) } 1' "$cluster")
printf '%s\n' "$edited" >"$cluster"
printf '\n### The second day: a new image for staging, one server at a time and out of its pool\n\n'
printf '     staging:\n-      image: %s\n+      image: %s\n' "$old" "$new"
show "$cluster" --check
show_total "$cluster"

cat <<NEXT

The sandbox is still running, and \`make demo-stop\` ends it. To go on:
  . .local/demo/activate    # then edit $cluster as docs/changing.md shows
NEXT
