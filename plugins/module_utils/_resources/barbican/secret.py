"""A Barbican secret."""

from __future__ import annotations

import functools
import re
from datetime import datetime, timezone
from typing import Any

from ..._cloud.errors import Failure, doing
from ..._schema import spellings
from ..._schema.container_fields import UncopiedMetadata
from ..._schema.fallout import Affected
from ..._schema.fields import Name, Setting, Text, updates
from ..._schema.marks import InMetadata
from ..._schema.options import Control, Empty, Values
from ..._schema.outputs import Output
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.spellings import quoted
from ..._services import barbican
from ..._services.kind import Obj
from ..._store.unknown import is_unknown, known
from . import payloads, shared
from .payloads import Payload

_LONGEST = 255  # of a name, a metadata key and its value


class _Metadata(UncopiedMetadata):
    def parse(self, typed: Any) -> Any:
        metadata: dict[str, str] = {}
        for spelling, text in super().parse(typed).items():
            key = spelling.strip().lower()
            if not (re.fullmatch(rf"[a-z0-9_-]{{1,{_LONGEST}}}", key) or is_unknown(key)):
                raise Failure(
                    f"Invalid {self.name}: the key {quoted(spelling)} must have from 1 to {_LONGEST} ASCII letters, "
                    "digits, hyphens and underscores."
                )
            if len(text) > _LONGEST:
                raise Failure(
                    f"Invalid {self.name}: the value of {quoted(spelling)} has {len(text)} characters, and Barbican "
                    f"takes {_LONGEST}."
                )
            if metadata.setdefault(key, text) != text:
                raise Failure(f"Invalid {self.name}: the key {quoted(key)} is there in two spellings.")
        return metadata


class _ContentType(Text):
    """It is sent with the payload."""

    def current(self, wanted: Any, obj: Obj) -> Any:
        return self.read(obj) or wanted

    def creation_body(self, value: Any) -> Obj:
        return {}

    def predict(self, after: Any) -> Obj:
        return {}


def _content_type(text: str) -> str:
    without_charset = re.sub(r";\s*charset=utf-8", "", text.lower())
    return spellings.OneOf(payloads.TEXT, payloads.BINARY, "application/pkcs8")(without_charset)


class Secret(shared.Renewable):
    """Manage a Barbican secret

    The payload is stored byte for byte, and compared with the stored one. No result holds it: the lookup
    P(converge.openstack.secret#lookup) reads it.

    Another payload takes a replacement. The new secret is made first, and the old one is deleted last. A secret that
    a listener, a pool or a container uses is not deleted. So renew a certificate in a set, which switches those in
    between.
    """

    kind = barbican.SECRET
    holds_data = True
    info = Info("secrets")
    export = Export(
        objects=shared.exported,
        lacks=lambda _resource, obj: (
            f"The payload of {barbican.SECRET.describe(obj)}: to build it elsewhere, give its task one."
        ),
    )

    name = Name(is_final=True, on_empty=Empty.REFUSED)
    secret_type = Text(
        "What it is. Barbican's default is V(opaque), which also suits a PKCS#12 bundle.",
        spellings.OneOf("opaque", "passphrase", "certificate", "private", "public", "symmetric"),
        immutable=True,
        on_empty=Empty.OMITTED,
    )
    payload_content_type = _ContentType(
        "V(text/plain) or V(application/octet-stream). A new secret gets the first for text in O(payload), and "
        "otherwise the second.",
        _content_type,
        immutable=True,
        on_empty=Empty.OMITTED,
    )
    expiration = Text(
        "When Barbican deletes it, such as V(2030-12-31T23:00:00Z). A time without a zone is in UTC.",
        spellings.time_in_utc,
        cleared=None,
        immutable=True,
    )
    acl = shared.acl_field()
    metadata = _Metadata("Keys to set, in any letter case.", after_creation=True)
    # These come last, so that a secret with a payload also has its ACL and its mark.
    payload = payloads.PayloadText(
        "The payload, as text. Another one takes a replacement.", secret=True, after_creation=True
    )
    payload_file = payloads.PayloadFile(
        "A file that holds the payload, on the host where the task runs. Another one takes a replacement.",
        after_creation=True,
        on_empty=Empty.REFUSED,
        may_hold_secrets=True,
    )
    payload_content_encoding = Control(
        "V(base64) decodes the payload first, so that a variable can hold a binary one.", type="str", choices=["base64"]
    )
    max_payload_size = Control(
        "The most bytes that this cloud's Barbican takes. It does not tell, and the default is its own.",
        type="int",
        default=20_000,
    )
    algorithm = Setting()
    bit_length = Setting()
    mode = Setting()
    exclusive = ((payload, payload_file),)

    _carried_type: str | None = None  # the content type of the secret that is replaced

    outputs = (
        *shared.OUTPUTS,
        Output("algorithm", str, "The algorithm that it is a key for."),
        Output("bit_length", int, "The length of that key."),
        Output("consumers", list, "The services that have registered their use of it.", missing=[]),
        Output("content_types", dict, "The type of its payload, under C(default)."),
        Output("expiration", str, "When Barbican deletes it, in UTC."),
        Output(
            "metadata",
            dict,
            "Its metadata, with keys in lower case.",
            computed=lambda secret: InMetadata().without_marks(secret.get("metadata")),
        ),
        Output("mode", str, "The mode that it is a key for."),
        Output("payload_content_type", str, "The type of its payload. Null if it has none."),
        Output("secret_ref", str, "Its URL.", computed=lambda secret: shared.url_of(secret, "secret_ref")),
        Output("secret_type", str, "What it is."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        is_base64 = cls.payload_content_encoding in wanted
        if cls.payload in wanted:
            return {**wanted, cls.payload: Payload(text=wanted[cls.payload], is_base64=is_base64)}
        if cls.payload_file in wanted:
            return {**wanted, cls.payload_file: Payload(path=wanted[cls.payload_file], is_base64=is_base64)}
        return wanted

    @property
    def _payload(self) -> Payload | None:
        return self.wanted.get(self.payload) or self.wanted.get(self.payload_file)

    def enrich(self, obj: Obj) -> Obj:
        if self.is_absent:
            return obj
        if self.acl in self.wanted or self.allow_replace:
            obj = shared.with_acl(self, obj)
        if self._payload is None or payloads.DIGEST in obj:
            return obj
        if self.kind.is_unusable(obj):
            return {**obj, payloads.DIGEST: None}
        with doing(f"read the payload of {self.kind.describe(obj)}"):
            return {**obj, payloads.DIGEST: payloads.digest_of(self.store.ask(barbican.payload_of, obj))}

    def check(self, plan: Plan) -> None:
        payload, old = self._payload, plan.replaces
        if plan.live is None and payload is None:
            raise Failure(f"To {'replace' if old else 'create'} the secret, give payload or payload_file.")
        if len(plan.after(self.name) or "") > _LONGEST:
            raise Failure(f"The name has {len(plan.after(self.name))} characters, and Barbican takes {_LONGEST}.")
        if old and old["expiration"] and self.expiration not in self.wanted:
            raise Failure(
                f"Cannot replace {self.kind.describe(old)}: the new one would expire with it, at {old['expiration']} "
                "UTC. Give expiration, as a time or as none."
            )
        shared.refuse_lockouts(self, plan, self.acl)
        if payload and not payload.is_unknown and (plan.change_of(self.payload) or plan.change_of(self.payload_file)):
            self._check_payload(payload, plan.values.get(self.payload_content_type))
        expiry = plan.values.get(self.expiration)
        if expiry and known(expiry) <= spellings.time_in_utc(datetime.now(timezone.utc).isoformat()):
            raise Failure(f"Invalid expiration: {expiry} UTC has passed.")

    def _check_payload(self, payload: Payload, content_type: str | None) -> None:
        if len(payload.data) > (most := self.wanted[self.max_payload_size]):
            raise Failure(
                f"The payload has {len(payload.data)} bytes, and Barbican takes {most}. "
                "If this cloud takes more, set max_payload_size."
            )
        content_type = content_type or self.wanted.get(self.payload_content_type) or payload.usual_type
        if content_type not in (payloads.TEXT, payloads.BINARY):  # Barbican takes others only with the creation
            raise Failure(
                f"A payload cannot be stored as {content_type}: set payload_content_type to {payloads.BINARY}."
            )
        if content_type == payloads.TEXT and payload.data.decode(errors="replace").encode() != payload.data:
            raise Failure(f"The payload is not UTF-8 text: set payload_content_type to {payloads.BINARY}.")

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        """The memo counts only once the new secret has its payload."""
        self._carried_type = plan.values.get(self.payload_content_type)
        if old := plan.replaces:
            memo = {"metadata": self.metadata.mark_format.with_memo(old["metadata"], "successor", obj["id"])}
            with doing(f"mark {self.kind.describe(old)} as replaced"):
                self.store.update(self.kind, old, memo)
        return obj

    @updates(payload, payload_file)
    def _fill(self, live: Obj, changes: list[Change]) -> Obj | None:
        payload = self.wanted[changes[0].field]
        content_type = self._carried_type or self.wanted.get(self.payload_content_type) or payload.usual_type
        data = b"" if payload.is_unknown else payload.data
        send = functools.partial(barbican.store_payload, secret=live, payload=data, content_type=content_type)
        self.store.perform(self.kind, live, send, changes[0].after)
        typed = {"payload_content_type": content_type, "content_types": {"default": content_type}}
        self.store.expect(self.kind, live, typed)
        return self.store.as_planned(self.kind, live["id"])

    def fallout(self, live: Obj) -> list[Affected]:
        shared.refuse_with_consumers(self, live)
        return shared.balancers_using(self, live)
