"""The failures that a user or a cloud can cause. Each carries a message that is fit to show."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType


class Failure(Exception):
    """Ends the task. The message is one or more whole sentences."""


class MissingLibrary(Failure):
    """A missing or broken library, said in one sentence."""

    def __init__(self, error: BaseException) -> None:
        super().__init__(
            f"{sys.executable} cannot import openstacksdk or what it needs ({type(error).__name__}: {error}); "
            f"install it with `{sys.executable} -m pip install 'openstacksdk>=4.1.0'`, "
            "or set ansible_python_interpreter to a Python that has it."
        )


class NotOffered(Failure):
    """The cloud lacks the service or the extension that a kind or an option needs."""


class NotInCatalog(NotOffered):
    """The whole service is missing. That may be a wrong region or an outage, so its objects may still exist."""


class CloudError(Failure):
    """A request went wrong. The message is a clause, until `doing` says what the request was for."""

    purpose = ""

    def __str__(self) -> str:
        clause = super().__str__().rstrip(". ")
        return f"Could not {self.purpose}: {clause}." if self.purpose else f"{clause}."


class Refused(CloudError):
    """The service answered with an error that trying again will not cure."""

    def __init__(self, service: str, status: int, text: str, request_id: str | None = None) -> None:
        request = f" (request {request_id})" if request_id else ""
        super().__init__(f"{service} answered {status}{': ' if text else ''}{text.rstrip('. ')}{request}")
        self.service = service
        self.request_id = request_id
        self.status = status
        self.text = text


class OutOfReach(Refused):
    """The service shows a project's objects only to a token of that project, and the login cannot get one."""

    def __init__(self, service: str, project_id: str) -> None:
        super().__init__(service, 403, "")
        self.args = (
            f"{service} serves only a user who has a role in the project, and this login cannot get a token for "
            f"{project_id}: give its user a role there, and do not log in with an application credential",
        )


class LoginRefused(CloudError):
    """Not a `Refused`: Keystone answers 404 to a dead token, which must never pass for an object that is gone."""

    names: Mapping[str, str] = MappingProxyType({})  # of the `user` and the `project` that it was for


class Unclear(CloudError):
    """A write that must not be repeated blindly may or may not have been carried out."""


@contextmanager
def suppress_status(*statuses: int) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        if error.status not in statuses:
            raise


@contextmanager
def doing(purpose: str) -> Iterator[None]:
    """Name the purpose of the requests in the block. The innermost purpose wins."""
    try:
        yield
    except CloudError as error:
        error.purpose = error.purpose or purpose
        raise
