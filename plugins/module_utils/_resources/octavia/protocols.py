"""Which pools can serve which listeners."""

from __future__ import annotations

from ..._cloud.errors import Failure

_PROTOCOLS_BY_LISTENER = {
    "HTTP": ("HTTP", "PROXY", "PROXYV2"),
    "TERMINATED_HTTPS": ("HTTP", "PROXY", "PROXYV2"),
    "HTTPS": ("HTTPS", "TCP", "PROXY", "PROXYV2"),
    "TCP": ("HTTP", "HTTPS", "TCP", "PROXY", "PROXYV2"),
}


def refuse_unfit_protocol(protocol: str, served: str) -> None:
    if protocol not in _PROTOCOLS_BY_LISTENER.get(served, (served,)):
        raise Failure(f"A {protocol} pool cannot serve a {served} listener.")
