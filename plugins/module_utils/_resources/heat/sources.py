"""A task's template and environments, with every file that they name."""

from __future__ import annotations

import base64
import functools
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ..._cloud.errors import Failure
from ..._schema.spellings import quoted
from ..._services.kind import Obj
from ..._store.unknown import known
from . import documents

_VERSION_KEYS = {"heat_template_version", "HeatTemplateFormatVersion", "AWSTemplateFormatVersion"}
_SECTIONS = ("parameters", "parameter_defaults", "resource_registry", "event_sinks")


class Sources:
    """They are read once, so a set's run sends what its plan has seen.

    A file is sent under its path from the template's folder, so the request is the same in every checkout.
    """

    def __init__(self, template: Any, environments: Sequence[Any] | None, parameters: Obj) -> None:
        self.typed_template, self._environments, self.typed_parameters = template, environments, parameters
        self.files: dict[str, str] = {}  # complete once `template` and `environment` have been read
        self._home = os.path.dirname(_path(template)) if isinstance(template, str) else os.curdir

    def __repr__(self) -> str:
        return f"<sources {quoted([self.typed_template, self._environments, self.typed_parameters])}>"

    @functools.cached_property
    def template(self) -> Obj | None:
        if isinstance(self.typed_template, str):
            return self._template_in(_path(known(self.typed_template)), ())
        return self.typed_template and self._with_its_files(self.typed_template, "The template", os.curdir, ())

    @functools.cached_property
    def environment(self) -> Obj | None:
        if self._environments is None:
            return None
        each = [self._one_environment(typed) for typed in self._environments]
        return functools.reduce(_merged, each) if each else {}

    def _template_in(self, path: str, including: tuple[str, ...]) -> Obj:
        if os.path.realpath(path) in including:
            raise Failure(f"The template {path} includes itself.")
        document = documents.parsed(_read(path), path)
        return self._with_its_files(document, path, os.path.dirname(path), (*including, os.path.realpath(path)))

    def _with_its_files(self, template: Obj, name: str, folder: str, including: tuple[str, ...]) -> Obj:
        if not template.keys() & _VERSION_KEYS:
            raise Failure(f"{name} is no Heat template: it has no heat_template_version.")
        return dict(documents.with_files_replaced(template, functools.partial(self._add, name, folder, including)))

    def _add(self, named_by: str, folder: str, including: tuple[str, ...], name: str, is_a_template: bool) -> str:
        path = os.path.normpath(os.path.join(folder, _path(known(name))))
        if not os.path.isfile(path):
            raise Failure(f"{named_by} names {name}, and there is no file {path}.")
        key = os.path.relpath(path, self._home or os.curdir)
        key = key if self.typed_template else f"environment/{key}"  # lest it take the place of a stored template's
        self.files[key] = json.dumps(self._template_in(path, including)) if is_a_template else _as_text(_read(path))
        return key

    def _one_environment(self, typed: Any) -> Obj:
        is_a_file = isinstance(typed, str)
        name, folder = (
            (_path(known(typed)), os.path.dirname(_path(typed))) if is_a_file else ("An environment", os.curdir)
        )
        document = documents.parsed(_read(name), name) if is_a_file else typed
        for key in (key for key in document if key not in _SECTIONS):
            raise Failure(f"{name} has the section {quoted(key)}, and can have only {', '.join(_SECTIONS)}.")
        stated = {key: value for key, value in document.items() if value}
        for key in (key for key in stated if not isinstance(stated[key], list if key == "event_sinks" else dict)):
            raise Failure(f"{name} has no valid {key}.")
        if registry := stated.get("resource_registry"):
            folder = os.path.join(folder, _path(registry.get("base_url", "")))
            registry = {key: value for key, value in registry.items() if key != "base_url"}
            add = functools.partial(self._add, name, folder, ())
            stated["resource_registry"] = documents.with_templates_replaced(registry, add)
        return stated


def _merged(first: Obj, second: Obj) -> Obj:
    """As Heat merges environments: the later value of a parameter takes the place of the earlier, whole."""
    whole: Obj = {
        key: {**first[key], **second[key]}
        for key in ("parameters", "parameter_defaults")
        if key in first and key in second
    }
    return {**documents.merged(first, second), **whole}


def _path(name: str) -> str:
    if documents.is_a_url(name):
        raise Failure(f"Cannot read {name.partition('?')[0].rpartition('@')[2]}: download it first, and give its path.")
    return unquote(name.removeprefix("file://")) if name.startswith("file://") else os.path.expanduser(name)


def _read(path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.") from error


def _as_text(data: bytes) -> str:
    """Templates count on getting a binary file in Base64, as Heat's own client sends it."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return base64.b64encode(data).decode()
