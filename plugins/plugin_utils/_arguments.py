"""Does with a task's arguments what `AnsibleModule` would, on the controller."""

from __future__ import annotations

import json
from typing import Any

from ansible.module_utils.common.validation import check_type_dict

from ..module_utils._cloud.errors import Failure
from ..module_utils._cloud.secrets import spells_out_a_secret
from ..module_utils._schema.options import Params


def plain(data: Any) -> Any:
    """Without the tags, lazy containers and vault wrappers that Ansible puts on values."""
    if isinstance(data, bytes):  # from !!binary; encoding it the same way gives the bytes back
        return data.decode(errors="surrogateescape")
    if isinstance(data, dict):  # a key may be a date, which JSON refuses
        return {str(plain(key)): plain(value) for key, value in data.items()}
    return [plain(item) for item in data] if isinstance(data, list) else json.loads(json.dumps(data, default=str))


def without_omitted(data: Any, omit: Any) -> Any:
    """Before 2.19, `omit` is a text, which Ansible leaves in a list within a list."""
    if isinstance(data, dict):
        return {key: without_omitted(value, omit) for key, value in data.items() if value != omit}
    return [without_omitted(item, omit) for item in data] if isinstance(data, list) else data


def with_cloud_parsed(args: Params) -> Params:
    """In `key=value` arguments a dictionary arrives as text. Taken for a name, it would be shown with its secrets."""
    cloud = args.get("cloud") or ""
    if isinstance(cloud, (int, dict)):
        return args
    if isinstance(cloud, str) and not cloud.lstrip().startswith("{"):
        if spells_out_a_secret(cloud):
            raise Failure("The option cloud must be a name or a dictionary, and this is text with settings in it.")
        return args
    try:
        return {**args, "cloud": check_type_dict(cloud.strip() if isinstance(cloud, str) else cloud)}
    except TypeError:
        raise Failure("The option cloud must be a name or a dictionary.") from None
