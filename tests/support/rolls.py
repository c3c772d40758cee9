"""Looks through the API at a fleet, at the moment of each request that disrupts one of its servers."""

import json
import re
from collections import namedtuple

Disruption = namedtuple("Disruption", "server others_down disabled")
ACTIONS = {"rebuild", "resize", "reboot"}


def members(api):
    """By name."""
    pools = api.list("octavia/pools")
    return {one["name"]: one for pool in pools for one in api.list(f"octavia/pools/{pool['id']}/members")}


def paused(api):
    """The names of the members that are disabled, or that still have a roll's tag."""
    return sorted(
        name for name, one in members(api).items() if not one["admin_state_up"] or ".memo:" in str(one["tags"])
    )


class Watch:
    """A rule for the proxy. Each server's member has the server's name."""

    def __init__(self, api):
        self.api, self.seen = api, []
        self.names = {server["name"] for server in api.list("nova/servers")}

    def __call__(self, exchange, forward):
        match = exchange.service == "nova" and re.search(r"/servers/([\w-]+)(/action)?$", exchange.path)
        if match and (exchange.method == "DELETE" or (match[2] and ACTIONS & json.loads(exchange.body).keys())):
            servers = self.api.list("nova/servers/detail")
            name = next(server["name"] for server in servers if server["id"] == match[1])
            up = {one["name"] for one in servers if one["status"] == "ACTIVE" and not one["OS-EXT-STS:task_state"]}
            self.seen.append(Disruption(name, sorted(self.names - up - {name}), paused(self.api)))
        forward()

    def assert_rolled(self, names, serial=1, balanced=None, disabled=()):
        """`balanced` are the servers that have a member, and `disabled` the members that an operator took out."""
        assert sorted(one.server for one in self.seen) == sorted(names)
        for one in self.seen:
            assert len({one.server, *one.others_down, *(set(one.disabled) - set(disabled))}) <= serial, self.seen
            assert one.server in one.disabled or one.server not in (names if balanced is None else balanced), self.seen
        assert paused(self.api) == sorted(disabled)


def as_the_log_shows(requests):
    """A letter for each write of a roll: m for a member's, S for one that disrupts a server."""
    letters = {r"PUT .*/members/[\w-]+$": "m", r"(POST .*/servers/[\w-]+/action|DELETE .*/servers/[\w-]+)$": "S"}
    lines = (f"{request.method} {request.path}" for request in requests)
    return "".join(letter for line in lines for pattern, letter in letters.items() if re.match(pattern, line))
