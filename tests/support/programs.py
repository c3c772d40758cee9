"""Stand-ins for the programs that the docs' shell commands call."""

import sys

# `jq -e FILTER FILE` and `jq -c FILTER FILE`, on jq's own library, which pip can install.
JQ = f"""#!{sys.executable}
import jq, json, sys
value = jq.first(sys.argv[2], text=open(sys.argv[3]).read())
print(json.dumps(value))
sys.exit(sys.argv[1] == "-e" and not value)
"""
