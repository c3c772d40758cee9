"""Compares a task's result with its module's RETURN."""

from . import declarations

ANSIBLES_OWN = {"changed", "failed", "msg", "diff", "warnings", "invocation", "deprecations"}
TYPES = {"str": str, "path": str, "int": int, "float": (int, float), "bool": bool, "list": list, "dict": dict}


def disagreements(module, result):
    ours = {key: value for key, value in result.items() if key not in ANSIBLES_OWN and not key.startswith("_ansible")}
    return sorted(set(_compare(declarations.returns(module), ours, f"{module}: ")))


def _compare(documented, returned, path):
    for key in returned.keys() - documented.keys():
        yield f"{path}{key} ({type(returned[key]).__name__}) is not documented"
    for key, entry in documented.items():
        value = returned.get(key)
        if key not in returned and entry.get("returned", "always") in ("always", "success"):
            yield f"{path}{key} is not returned"
        elif value is not None and not isinstance(value, TYPES.get(entry["type"], object)):
            yield f"{path}{key} is a {type(value).__name__}, not a {entry['type']}"
        elif value and "contains" in entry:
            for item in value if isinstance(value, list) else [value]:
                yield from _compare(entry["contains"], item, f"{path}{key}.")
