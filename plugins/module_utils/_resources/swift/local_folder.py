"""The files in a local folder. Whatever cannot be read fails the task, lest its objects be taken for unwanted."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from ..._cloud.errors import Failure
from ..._services.swift_content import Content, reading


class LocalFolder:
    """It is read once, so a set's run sends what its plan has seen."""

    def __init__(self, path: str, excluded: Sequence[str]) -> None:
        self.path, patterns = path, [self._tidied(path, pattern) for pattern in (".git", *excluded)]
        self._excluded = {*patterns, *(pattern.replace("/**/", "/") for pattern in patterns)}

    @staticmethod
    def _tidied(folder: str, typed: str | None) -> str:
        """It begins with a slash if it counts only from the top."""
        pattern = (typed or "").strip()
        for whole_path in (os.path.abspath(folder), os.path.realpath(folder)):
            pattern = pattern.removeprefix(os.path.join(whole_path, ""))
        is_anchored = pattern != (typed or "").strip() or "/" in pattern.rstrip("/")
        if pattern.startswith("**/"):
            pattern, is_anchored = pattern.removeprefix("**/"), False
        if not (pattern := pattern.removeprefix("./").strip("/")):
            raise Failure("The option exclude holds an empty item.")
        return "/" * is_anchored + pattern

    def __repr__(self) -> str:
        return f"<folder {self.path}>"

    def excludes(self, name: str) -> bool:
        steps = name.split("/")
        for end in range(1, len(steps) + 1):
            paths = ["/" + "/".join(steps[:end]), *("/".join(steps[start:end]) for start in range(end))]
            for pattern in self._excluded:
                tried = paths[:1] if pattern.startswith("/") else paths[1:] if "/" in pattern else paths[-1:]
                if any(fnmatchcase(path, pattern) for path in tried):
                    return True
        return False

    @functools.cached_property
    def files(self) -> dict[str, Content]:
        """By their paths within the folder."""
        root = os.path.realpath(self.path)
        if root == os.sep:
            raise Failure(
                f"The option src is {self.path}, the whole file system. An unset variable is the usual cause."
            )
        with reading(self.path):
            return dict(sorted(self._walk(self.path, "", [root])))

    def _walk(self, folder: str, prefix: str, ancestors: list[str]) -> Iterator[tuple[str, Content]]:
        prefixes = {prefix, os.path.join(ancestors[-1], "")[len(ancestors[0]) + 1 :]}  # they differ behind a link
        with os.scandir(folder) as listing:
            entries = [entry for entry in listing if not any(self.excludes(one + entry.name) for one in prefixes)]
        for entry in entries:
            real = os.path.realpath(entry.path) if entry.is_symlink() else os.path.join(ancestors[-1], entry.name)
            if entry.is_symlink():
                self._refuse_stray_link(entry.path, real, ancestors)
            if entry.is_dir():
                yield from self._walk(entry.path, f"{prefix}{entry.name}/", [*ancestors, real])
            else:
                yield prefix + entry.name, Content(path=entry.path)

    def _refuse_stray_link(self, link: str, target: str, ancestors: list[str]) -> None:
        """A container may be public, so a link must not bring in what lies elsewhere."""
        within = os.path.relpath(target, ancestors[0])
        if within.split(os.sep)[0] == os.pardir or self.excludes(within):
            raise Failure(
                f"The link {link} leads to {target}, which is no part of src. Copy that, or exclude the link."
            )
        if target in ancestors:
            raise Failure(f"The link {link} leads to a folder that holds it. Exclude the link.")
