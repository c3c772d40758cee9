"""What mod_auth_openidc does in front of a real Keystone: it checks a bearer token, and passes its claims on."""

from __future__ import annotations

import re
from typing import Any

import jwt
from layout import PASSWORD

SIGNING_KEY = PASSWORD * 2
_FEDERATED_LOGIN = re.compile(r"/v3/OS-FEDERATION/identity_providers/[^/]+/protocols/openid/auth")


def claims_for(environ: dict[str, Any]) -> dict[str, str]:
    """Empty for a token that is not valid, which Keystone then refuses for its lack of claims."""
    scheme, _space, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme != "Bearer" or not _FEDERATED_LOGIN.fullmatch(environ["PATH_INFO"]):
        return {}
    try:
        claims = jwt.decode(token, SIGNING_KEY, algorithms=["HS256"])
    except jwt.InvalidTokenError:
        return {}
    return {f"OIDC-{name}": str(value) for name, value in claims.items()}
