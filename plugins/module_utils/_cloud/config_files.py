"""Finds and reads clouds.yaml and its companions.

The SDK would skip a file that it cannot read, and go on to another cloud's credentials.
"""

from __future__ import annotations

import json
import os
from typing import Any

from .errors import Failure
from .profile import Stamps, stamp


def candidates(stem: str, folders: list[str]) -> list[str]:
    return [os.path.join(folder, stem + suffix) for folder in folders for suffix in (".yaml", ".yml", ".json")]


def read_first(paths: list[str], stamps: Stamps) -> tuple[str | None, Any]:
    """The first file that exists, and its content. Each path that was tried is added to `stamps`."""
    demanded = (os.environ.get("OS_CLIENT_CONFIG_FILE"), os.environ.get("OS_CLIENT_SECURE_FILE"))
    for path in paths:
        stamps[path] = stamp(path)
        # The system's file is often for root alone.
        absent = stamps[path] is None or (path.startswith("/etc/") and not os.access(path, os.R_OK))
        if path in demanded or not absent:
            return path, _read(path)
    return None, None


def _read(path: str) -> dict[str, Any]:
    import yaml

    # The parsers' own words may quote the offending value, which may be a password.
    try:
        with open(path, "rb") as file:
            content = (json.load if path.endswith(".json") else yaml.safe_load)(file) or {}
    except OSError as error:
        reason = error.strerror
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        reason = "not valid YAML" + (f" at line {mark.line + 1}, column {mark.column + 1}" if mark else "")
    except json.JSONDecodeError as error:
        reason = f"not valid JSON at line {error.lineno}, column {error.colno}"
    except (yaml.YAMLError, UnicodeError):
        reason = "not text in UTF-8, or in UTF-16 with a byte-order mark"
    except ValueError:
        reason = "a value that looks like a date or a number needs quotes"
    else:
        clouds = content.get("clouds") or {} if isinstance(content, dict) else None
        if isinstance(clouds, dict):
            return {**content, "clouds": {str(name): entry for name, entry in clouds.items()}}
        reason = "it must be a dictionary, with the clouds by name under the key clouds"
    raise Failure(f"Cannot read {path}: {reason}.")
