"""Times `apply` beside openstack.cloud's tasks and the bare requests."""

import gc
import time
from concurrent.futures import ThreadPoolExecutor

from support.api import Api
from support.direct import Direct
from support.sandbox import unique

from .measuring import OURS, PEER, Figures

MARK = "converge.openstack:1:bench"


def applying(resources):
    return [{f"{OURS}.apply": {"name": "bench", "resources": resources}}]


def ports(count, **options):
    return {"port": [{"name": f"port-{number}", "network": "net", **options} for number in range(count)]}


def unchanged_set(bench, mixed_options):
    project, label, resources = bench.sandbox.new_project(), unique(), {}
    balancer = project.load_balancer()
    for number in range(15):
        project.pool(balancer, f"pool-{number}")
    for module, options in mixed_options(label):
        resources.setdefault(module, []).append(options)
    Direct(project.cloud, timeout=600).ok("apply", name="bench", resources=resources)
    theirs = [{f"{PEER}.{module}": options} for module, options in mixed_options(label)]
    watch = bench.stopwatch(project)
    bench.compare(
        "`apply`: the 60 unchanged objects, against 60 tasks",
        lambda name: watch.play(applying(resources) if name == OURS else theirs),
        lambda: watch.play([{"ansible.builtin.debug": {"msg": ""}}]),
    )


def beside_bare_requests(bench):
    def run(name):
        project = bench.with_ports(0)
        if name == OURS:
            return bench.stopwatch(project).play(applying(ports(60, tags=["a"])), changes=1)
        (network,) = project.api.list("neutron/networks", name="net")
        clients = [Api(project.cloud["auth"]) for _each in range(10)]

        def create_six(api):
            for _each in range(6):
                port = api.call("POST", "neutron/ports", {"port": {"name": "port", "network_id": network["id"]}})
                api.call("PUT", f"neutron/ports/{port['id']}/tags", {"tags": ["a"]})

        started = time.perf_counter()
        with ThreadPoolExecutor(10) as pool:
            list(pool.map(create_six, clients))
        return Figures(time.perf_counter() - started, 120, float("nan"), float("nan"))

    bench.compare("`apply`: 60 new tagged ports, against bare requests from 10 threads", run)


def pruned_ports(bench):
    def run():
        project = bench.with_ports(0)
        Direct(project.cloud, timeout=600).ok("apply", name="bench", resources=ports(61))
        pruning = [{f"{OURS}.apply": {"name": "bench", "resources": ports(1), "prune": True}}]
        return bench.stopwatch(project).play(pruning, changes=1)

    bench.alone("`apply`: 60 pruned ports", run)


def rules_of_one_group(bench):
    """Ansible's start would hide the growth, so this takes the processor time of the task alone."""

    def with_rules(count, state):
        project = bench.sandbox.new_project()
        bench.sandbox.admin.call("PUT", f"neutron/quotas/{project.id}", {"quota": {"security_group_rule": -1}})
        group, direct = project.security_group(), Direct(project.cloud, check=state == "planned", timeout=600)
        own = [{"protocol": "tcp", "port_range_min": port, "port_range_max": port} for port in range(1, count + 1)]
        fields = {"security_group_id": group["id"], "direction": "ingress", "description": f"[{MARK}]"}
        for start in range(0, count if state == "unchanged" else 0, 200):
            rules = [rule | fields for rule in own[start : start + 200]]
            project.api.call("POST", "neutron/security-group-rules", {"security_group_rules": rules})
        resources = {"security_group_rule": [{"security_group": group["name"], **rule} for rule in own]}
        direct.ok("security_group_info")  # logs in

        def run():
            position, started = bench.sandbox.log_position(), time.process_time()
            result = (direct.dry() if state == "planned" else direct).ok("apply", name="bench", resources=resources)
            assert len(result["changes"]) == (count if state == "planned" else 0)
            seconds = time.process_time() - started
            return Figures(seconds, len(bench.sandbox.requests_since(position)), 0, float("nan"))

        return run

    gc.set_threshold(100_000)  # as in Ansible's worker
    for state in ("unchanged", "planned"):
        work = f"Processor time of `apply` for 2,000 {state} rules of one group, and for 200"
        bench.scale(work, with_rules(200, state), with_rules(2000, state))


def new_servers(bench):
    def run(name):
        project, numbers = bench.with_ports(0), range(10)
        server = {"image": "blank", "flavor": "tiny", "network": "net", "auto_ip": False}
        resources = {
            "server": [{"name": f"server-{number}", **server} for number in numbers],
            "volume": [{"name": f"volume-{number}", "size": 1} for number in numbers],
            "server_volume": [{"server": f"server-{number}", "volume": f"volume-{number}"} for number in numbers],
        }
        loops = [{f"{PEER}.{module}": "{{ item }}", "loop": entries} for module, entries in resources.items()]
        watch = bench.stopwatch(project)
        return watch.play(applying(resources), changes=1) if name == OURS else watch.play(loops, changes=30)

    bench.compare("`apply`: 10 new servers, each with a volume, against loops", run)


def growing_set(bench):
    def with_groups(count):
        """Each group is 50 objects: itself and 49 rules."""
        project, groups, rules = bench.sandbox.new_project(), [], []
        for number in range(count):
            group = project.security_group(f"group-{number}")
            project.api.call("PUT", f"neutron/security-groups/{group['id']}/tags", {"tags": [MARK]})
            own = [{"protocol": "tcp", "port_range_min": port, "port_range_max": port} for port in range(1, 50)]
            fields = {"security_group_id": group["id"], "direction": "ingress", "description": f"[{MARK}]"}
            project.api.call(
                "POST", "neutron/security-group-rules", {"security_group_rules": [rule | fields for rule in own]}
            )
            groups.append({"name": group["name"]})
            rules += [{"security_group": group["name"], **rule} for rule in own]
        watch = bench.stopwatch(project)
        return lambda: watch.play(applying({"security_group": groups, "security_group_rule": rules}))

    bench.scale("`apply` of 5,000 unchanged objects, and of 500", with_groups(10), with_groups(100))
