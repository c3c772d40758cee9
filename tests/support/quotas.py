"""A project's limits and use, through each service's own API."""

import time

from .api import until

# By service: the path that a project's id follows, the envelope, and what asks for the use too.
APIS = {
    "Nova": ("nova/os-quota-sets", "quota_set", "/detail"),
    "Cinder": ("cinder/os-quota-sets", "quota_set", "?usage=true"),
    "Neutron": ("neutron/quotas", "quota", "/details"),
    "Manila": ("manila/quota-sets", "quota_set", "/detail"),
    "Octavia": ("octavia/quotas", "quota", None),
    "Designate": ("designate/quotas", None, None),
}
ROOMY = 10_000


def set_limits(project, service, **limits):
    (path, envelope, _suffix), admin = APIS[service], project.sandbox.admin
    if envelope:
        force = {"force": True} if service in ("Nova", "Neutron", "Manila") else {}  # also below the present use
        admin.call("PUT", f"{path}/{project.id}", {envelope: {**limits, **force}})
    else:
        admin.call("PATCH", f"{path}/{project.id}", limits, headers={"X-Auth-All-Projects": "true"})


def reported_use(project, service, keys=("in_use", "used")):
    """Empty for a service that reports none."""
    path, envelope, suffix = APIS[service]
    reply = project.api.send("GET", f"{path}/{project.id}{suffix}").json()[envelope] if suffix else {}
    return {name: sum(one.get(key, 0) for key in keys) for name, one in reply.items() if isinstance(one, dict)}


def await_releases(project, *paths):
    """Cinder and Manila free a quota just after the object has gone. A plan that is made before that sees more use."""

    def lags(path):
        service, name = path.split("/")
        return reported_use(project, service.title())[name] > len(project.api.list(path))

    until(lambda: not any(map(lags, paths)), "the quotas to be freed")


def use_of(project, *services):
    """For each service, its use and what it has reserved, which counts against a limit too.

    Cinder can leave a reservation standing for good, if a project's first two snapshots are made at the same moment.
    """
    return {one: (reported_use(project, one), reported_use(project, one, ["reserved"])) for one in services}


def use_before(project, rows):
    return use_of(project, *{row["service"] for row in rows})


def assert_as_forecast(project, rows, before):
    """Also that no quota of those services has changed without a row."""
    for service, (used, reserved) in before.items():
        own = [row for row in rows if row["service"] == service and row["name"] in used and row["name"] != "key_pairs"]
        assert all(row["before"] == used[row["name"]] + reserved[row["name"]] for row in own), (own, used, reserved)
        expected = used | {row["name"]: row["after"] - reserved[row["name"]] for row in own}
        for _attempt in range(25):  # Cinder and Manila free a quota just after the object has gone
            if (now := reported_use(project, service)) == expected:
                break
            time.sleep(0.2)
        assert now == expected, {name: (now[name], expected[name]) for name in now if now[name] != expected[name]}
