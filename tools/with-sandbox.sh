#!/usr/bin/env bash
# Usage: with-sandbox.sh LOCAL COMMAND...
# Runs the command with TEST_SANDBOX set. Unless that names a running sandbox already, starts a new one and stops it after.
# SANDBOX_ENV names the environment in LOCAL that holds its services, SANDBOX_MARIADB is its --mariadb, and
# SANDBOX_WITH its --with.
set -euo pipefail
local=$1
shift
if [ -z "${TEST_SANDBOX:-}" ]; then
  sandbox() {
    "$local/${SANDBOX_ENV:-sandbox-env}/bin/python" "$(dirname "$0")/../tests/sandbox/sandbox.py" "$1" "$TEST_SANDBOX" "${@:2}"
  }
  export TEST_SANDBOX=$local/test-sandbox
  sandbox down
  rm -rf "$TEST_SANDBOX"
  trap 'sandbox down' EXIT
  read -ra further <<<"${SANDBOX_WITH:+--with $SANDBOX_WITH}"
  sandbox up ${SANDBOX_MARIADB:+--mariadb "$SANDBOX_MARIADB"} "${further[@]}" >/dev/null
fi
"$@"
