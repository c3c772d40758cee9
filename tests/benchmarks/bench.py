"""Times this collection and openstack.cloud in turn on the sandbox, and prints tables for docs/performance.md."""

import argparse
import math
import os
import platform
import tempfile
from importlib.metadata import version
from pathlib import Path

from support.direct import Direct
from support.proxy import Proxy, delay
from support.sandbox import Sandbox, unique

from . import images, servers, sets, storage, terraform
from .measuring import OURS, PEER, Stopwatch, medians

EMPTY = {"ansible.builtin.debug": {"msg": ""}}


def mixed_options(label):
    """15 each of port, volume, zone and monitor, with references by name."""
    monitor = {"type": "HTTP", "delay": 5, "health_monitor_timeout": 3, "max_retries": 3}
    for number in range(15):
        yield "port", {"name": f"port-{number}", "network": "net"}
        yield "volume", {"name": f"volume-{number}", "size": 1}
        yield "dns_zone", {"name": f"z{number}.{label}.example.", "email": "a@example.org"}
        yield "lb_health_monitor", {"name": f"monitor-{number}", "pool": f"pool-{number}", **monitor}


def loop(collection, module, count, **options):
    return {f"{collection}.{module}": {"name": f"{module}-{{{{ item }}}}", **options}, "loop": list(range(count))}


def add_ports(project, network, count):
    ports = [{"name": f"port-{number}", "network_id": network["id"]} for number in range(count)]
    for start in range(0, count, 50):
        project.api.call("POST", "neutron/ports", {"ports": ports[start : start + 50]})


def cell(sides, name):
    """One figure of each side. What was not measured is NaN, and left out."""
    values = [getattr(side, name) for side in sides if not math.isnan(getattr(side, name))]
    digits = 0 if name != "seconds" else 1 if min(values) >= 1 else 2
    return " / ".join(f"{value:.{digits}f}" for value in values)


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(*titles):
    print(f"\n| {' | '.join(titles)} |\n" + "|---" * len(titles) + "|")


class Bench:
    def __init__(self, folder, options):
        self.sandbox, self.folder, self.options = Sandbox(), folder, options
        self.sandbox.start("swift", "barbican", "heat")

    def stopwatch(self, project, cloud=None):
        return Stopwatch(project, self.folder / unique(), cloud)

    def with_ports(self, count, cidr="10.0.0.0/16"):
        project = self.sandbox.new_project()
        network = project.network()
        project.subnet(network, cidr=cidr)
        add_ports(project, network, count)
        return project

    def compare(self, work, run, floor=None):
        """`run` takes the name of a collection. They and the `floor` take turns, so that a drift slows all."""
        names = [OURS] if self.options.no_peer else [OURS, PEER]
        rounds = [[*map(run, names), *([floor()] if floor else [])] for _round in range(self.options.rounds)]
        ours, *peer = (medians(runs) for runs in zip(*rounds, strict=True))
        empty = cell([peer.pop()], "seconds") if floor else ""
        both = [ours, *peer]
        ratio = f"{peer[0].seconds / ours.seconds:.1f}" if peer else ""
        counts = (cell(both, name) for name in ("requests", "logins", "megabytes"))
        print_row(work, cell(both, "seconds"), ratio, empty, *counts)

    def alone(self, work, run):
        figures = [medians([run() for _round in range(self.options.rounds)])]
        counts = (cell(figures, name) for name in ("requests", "logins", "megabytes"))
        print_row(work, cell(figures, "seconds"), "", "", *counts)

    def scale(self, work, small, large):
        rounds = [(small(), large()) for _round in range(self.options.rounds)]
        few, many = (medians(runs) for runs in zip(*rounds, strict=True))
        seconds, *counts = (cell([many, few], name) for name in ("seconds", "requests", "megabytes"))
        print_row(work, seconds, f"{many.seconds / few.seconds:.1f}", *counts)

    def unchanged(self):
        project, label = self.sandbox.new_project(), unique()
        balancer, direct = project.load_balancer(), Direct(project.cloud)
        for number in range(15):
            project.pool(balancer, f"pool-{number}")
        for module, options in mixed_options(label):
            direct.ok(module, **options)

        def run(watch, *flags):
            return lambda name: watch.play([{f"{name}.{m}": options} for m, options in mixed_options(label)], *flags)

        watch = self.stopwatch(project)
        self.compare("60 unchanged tasks", run(watch), lambda: watch.play([EMPTY.copy() for _each in range(60)]))
        self.compare("The same with `--check --diff`", run(watch, "--check", "--diff"))
        with Proxy(self.sandbox, delay(0.05)) as proxy:
            far = self.stopwatch(project, proxy.cloud(project.cloud))
            self.compare("The same with 50 ms more for each round trip", run(far))

    def loops(self):
        watch = self.stopwatch(self.with_ports(100))
        self.compare(
            "100 unchanged ports in one loop",
            lambda name: watch.play([loop(name, "port", 100, network="net")]),
            lambda: watch.play([{**EMPTY, "loop": list(range(100))}]),
        )

    def creation(self):
        def ports(name):
            return self.stopwatch(self.with_ports(0)).play([loop(name, "port", 30, network="net")], changes=30)

        def volumes(name):
            at_once = [loop(name, "volume", 30, size=1, wait=False)] if name == OURS else []
            watch = self.stopwatch(self.sandbox.new_project())
            return watch.play([*at_once, loop(name, "volume", 30, size=1)], changes=30)

        self.compare("30 new ports in a loop", ports)
        self.compare("30 new volumes: start all, then wait", volumes)

    def single(self):
        watch = self.stopwatch(self.with_ports(10))
        port = {"name": "port-1", "network": "net"}
        self.compare(
            "One ad-hoc command",
            lambda name: watch.command("ansible", "localhost", "-m", f"{name}.port", "-a", "name=port-1 network=net"),
            lambda: watch.command("ansible", "localhost", "-m", "ansible.builtin.debug"),
        )
        for count, work in ((1, "One task as an ordinary module"), (10, "Ten tasks as ordinary modules")):
            self.compare(
                work,
                lambda name, count=count: watch.play(
                    [{f"{name}.port": dict(port)} for _each in range(count)], "-e", "converge_in_process=false"
                ),
            )

    def image(self):
        images.upload(self)

    def growth(self):
        print_head("Work", "Seconds", "Ratio", "Requests", "Largest process, MB")
        small, large = (self.stopwatch(self.with_ports(count)) for count in (10, 1000))

        def tasks(watch, count):
            return lambda: watch.play([{f"{OURS}.port": {"name": f"port-{n}", "network": "net"}} for n in range(count)])

        self.scale("One task among 1,000 ports, and among 10", tasks(small, 1), tasks(large, 1))
        self.scale("1,000 tasks, and 100", tasks(large, 100), tasks(large, 1000))

    def dry_runs(self):
        watch = self.stopwatch(self.with_ports(0))

        def plan(count):
            tasks = [{f"{OURS}.port": {"name": f"port-{number}", "network": "net"}} for number in range(count)]
            return lambda: watch.play(tasks, "--check", changes=count)

        self.scale("A dry run of 1,000 new objects, and of 100", plan(100), plan(1000))

    def unchanged_set(self):
        sets.unchanged_set(self, mixed_options)

    unchanged_servers = servers.unchanged_servers
    inventory = servers.inventory
    terraform_plan = terraform.unchanged_ports
    terraform_apply = terraform.cluster_network
    bare_requests = sets.beside_bare_requests
    pruned_ports = sets.pruned_ports
    rules = sets.rules_of_one_group
    new_servers = sets.new_servers
    growing_set = sets.growing_set
    large_object = storage.large_object
    small_files = storage.small_files
    unchanged_stacks = storage.unchanged_stacks
    growing_sync = storage.growing_sync


PARTS = (
    "unchanged",
    "loops",
    "creation",
    "single",
    "image",
    "unchanged_servers",
    "inventory",
    "unchanged_set",
    "terraform_plan",
    "terraform_apply",
    "bare_requests",
    "pruned_ports",
    "new_servers",
    "large_object",
    "small_files",
    "unchanged_stacks",
    "growth",
    "dry_runs",
    "growing_set",
    "growing_sync",
    "rules",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-peer", action="store_true", help="time only this collection, for tuning")
    options = parser.parse_args()
    print(
        f"Medians of {options.rounds} on {os.cpu_count()} cores ({platform.machine()}), Python "
        f"{platform.python_version()}, ansible-core {version('ansible-core')}, openstacksdk {version('openstacksdk')}"
    )
    print_head("Work", "Seconds", "Times as fast", "Ansible alone", "Requests", "Logins", "Largest process, MB")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options)
        for part in options.only:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
