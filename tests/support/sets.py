"""Shorthands for the tests of `apply`."""

from .direct import Direct

MARK = "converge.openstack:1:shop"
NETWORK = {"network": [{"name": "net"}], "subnet": [{"name": "sub", "network": "net", "cidr": "192.0.2.0/24"}]}
ROUTED = {**NETWORK, "router": [{"name": "router", "network": "public", "interfaces": ["sub"]}]}
SERVER = {"flavor": "tiny", "image": "blank", "auto_ip": False}
ALL_DATA = ["server", "volume", "volume_snapshot", "share", "image", "dns_zone", "floating_ip"]
NOT_ON_THE_OLDER = ["Swift", "Barbican", "Heat"]


class Set:
    def __init__(self, project, name="shop", cloud=None):
        self.project, self.name, self.direct = project, name, Direct(cloud or project.cloud)
        self.options = {"name": name, "skip_services": NOT_ON_THE_OLDER if project.sandbox.is_older else []}

    def apply(self, resources=None, **options):
        return self.direct.ok("apply", resources=resources, **self.options | options)

    def plan(self, resources=None, **options):
        return self.direct.dry().ok("apply", resources=resources, **self.options | options)

    def as_planned(self, resources=None, **options):
        """Plan, apply and rerun. Returns the changes, in words and in their order."""
        plan = self.plan(resources, **options)
        assert plan["incomplete_because"] == []
        result = self.apply(resources, approved=plan["plan_id"], **options)
        assert [line.split()[:2] for line in words(result)] == [line.split()[:2] for line in words(plan)]
        assert self.apply(resources, **options)["changes"] == []
        return words(result)

    def tear_down(self, resources=None, allow_data_loss=None):
        return self.as_planned(resources, state="absent", allow_data_loss=allow_data_loss or ALL_DATA)

    def refused(self, resources=None, **options):
        """The message, which the dry run gives too."""
        planned, real = (
            run.refused("apply", resources=resources, **self.options | options)
            for run in (self.direct.dry(), self.direct)
        )
        assert len(planned.splitlines()) == len(real.splitlines())
        return real


def words(result):
    return [f"{change['action']} {change['kind']} {change['name']}" for change in result["changes"]]


def ports(*names, **options):
    return {**NETWORK, "port": [{"name": name, "network": "net", **options} for name in names]}


def at(address):
    return {"fixed_ips": [{"ip_address": address}]}


def one(api, path, **query):
    (obj,) = api.list(path, **query, **({"project_id": api.project_id} if path.startswith("neutron") else {}))
    return obj


def names(api, path):
    return sorted(obj["name"] for obj in api.list(path, project_id=api.project_id))
