"""What Cinder and Manila, which began as one program, still have in common."""

from __future__ import annotations

from typing import ClassVar

from .._cloud.errors import Refused
from .._cloud.operation import Operation
from .kind import Conflict, Kind, Obj, Visibility


class StorageKind(Kind):
    creates_only_in_own_project = True
    keeps_reasons = True
    message_filter: ClassVar[str]
    messages_since: ClassVar[str]

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        if not self.project_key:
            return {}
        if visibility is Visibility.ALL_PROJECTS:
            return {"all_tenants": 1}
        return {"all_tenants": 1, "project_id": operation.project_id} if operation.acts_for_another_project else {}

    def conflict(self, error: Refused) -> Conflict | None:
        about_the_state = any(word in error.text.lower() for word in ("status", " state", "busy", "dependent"))
        return Conflict.UNSURE if error.status == 409 or (error.status in (400, 403) and about_the_state) else None

    def explain(self, operation: Operation, obj: Obj, *, this_task_only: bool) -> str | None:
        operation.require_version(self.service, self.messages_since, "A user message")
        query = {self.message_filter: obj["id"]}
        # A message belongs to the project whose token made the request.
        for scope in (None, operation.project_id) if operation.acts_for_another_project else (None,):
            messages = [
                message
                for message in operation.request(self.service, "GET", "/messages", query=query, scope=scope)["messages"]
                if message.get(self.message_filter) == obj["id"]
                and (not this_task_only or message.get("request_id") in operation.write_request_ids)
            ]
            if messages:
                return max(messages, key=lambda message: message["created_at"])["user_message"]
        return None
