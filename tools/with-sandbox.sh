#!/usr/bin/env bash
# Usage: with-sandbox.sh LOCAL COMMAND...
# Runs the command with TEST_SANDBOX set. Unless that names a running sandbox already, starts a new one and stops it after.
set -euo pipefail
local=$1
shift
if [ -z "${TEST_SANDBOX:-}" ]; then
  sandbox() { "$local/sandbox-env/bin/python" "$(dirname "$0")/../tests/sandbox/sandbox.py" "$1" "$TEST_SANDBOX"; }
  export TEST_SANDBOX=$local/test-sandbox
  sandbox down
  rm -rf "$TEST_SANDBOX"
  trap 'sandbox down' EXIT
  sandbox up >/dev/null
fi
"$@"
