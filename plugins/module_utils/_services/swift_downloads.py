"""Downloads an object to a file, which is replaced only by data that has the object's hashes."""

from __future__ import annotations

import itertools
import os
import shutil
import uuid
from collections.abc import Sequence
from pathlib import Path

from .._cloud.errors import CloudError, Failure, doing
from .._cloud.operation import Operation
from .._cloud.retry import backoff
from .._cloud.waiting import Wait
from .kind import Obj
from .swift import NEWEST
from .swift_content import Content
from .swift_objects import OBJECT

_ATTEMPTS = 3


def download(operation: Operation, obj: Obj, parts: Sequence[tuple[int, str]], dest: Path) -> None:
    """`parts` are the lengths and MD5 hashes that the data must have."""
    draft = dest.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.touch()
        if dest.exists():
            shutil.copymode(dest, draft)  # before it holds anything
        with doing(f"download {OBJECT.describe(obj)}"):
            _fetch(operation, obj, draft)
            if not Content(path=str(draft)).equals(parts):
                raise CloudError("the data does not have the object's hash. It may have changed meanwhile")
        os.replace(draft, dest)
    except OSError as error:
        raise Failure(f"Cannot write {dest}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)


def _fetch(operation: Operation, obj: Obj, draft: Path) -> None:
    wait = Wait(operation.deadline, f"the data of {OBJECT.describe(obj)}")
    for attempt in itertools.count(1):
        reply = OBJECT.call(operation, obj, "GET", "", None, headers=NEWEST, raw=True)
        try:
            with draft.open("wb") as file:
                for chunk in reply.chunks():
                    file.write(chunk)
                    wait.pause(f"{file.tell() >> 20} of {obj['content_length'] >> 20} MB", 0)
        except CloudError as error:
            if attempt == _ATTEMPTS:
                raise
            wait.pause(str(error), backoff(attempt))
        else:
            return
