"""Other ways to type a value. Whether a module accepts one is for the module to say."""

import contextlib
import ipaddress
import re

BLANK = ("", " ", "\n")
EMPTY = ("", None, [], {})


def respelled(value):
    """Copies of the value, each with one part spelled otherwise. The first item stands for a list."""
    if isinstance(value, dict):
        return [{**value, key: other} for key, part in value.items() for other in respelled(part)]
    if isinstance(value, list):
        return [[other, *value[1:]] for first in value[:1] for other in respelled(first)]
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if isinstance(value, int):
        return [str(value)]
    if not isinstance(value, str):
        return []
    others = [value.swapcase(), f" {value} ", value.removesuffix(".")]
    if re.fullmatch(r"[A-Z]+[-_][A-Z_-]+|[a-z]+[-_][a-z_-]+", value):
        others.append(value.translate(str.maketrans("-_", "_-")))
    if re.fullmatch(r"(\w\w:){5}\w\w", value):
        others += [value.replace(":", "-"), ".".join(re.findall("....", value.replace(":", "")))]
    if value.isdecimal():
        others.append(int(value))
    if value in ("true", "false"):
        others.append(value == "true")
    with contextlib.suppress(ValueError):
        interface = ipaddress.ip_interface(value)
        whole = interface.network.num_addresses == 1
        others += [interface.exploded, interface.ip.exploded if whole else f"{interface.ip + 1}/{value.split('/')[1]}"]
    return [other for other in dict.fromkeys(others) if other != value]


def emptied(option, spec, value, empties):
    """{label: the values to try}, for an option and for each part of it, or of its first item, that the spec knows."""
    tries = {option: empties}
    for part in spec.get("options", ()) if value else ():
        if isinstance(value, list):
            tries[f"{option}.{part}"] = [
                [{**value[0], part: empty}, *value[1:]] for empty in empties if empty != "none"
            ]
        else:
            tries[f"{option}.{part}"] = [{**value, part: empty} for empty in empties if empty != "none"]
    return tries
