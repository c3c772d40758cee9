"""Two sets and a stranger share a project. Whatever they do, a run is its plan and harms nothing outside its set.

SET_RUNS is the number of projects, SET_MOVES the most moves in each, and TEST_SEED chooses them. With SET_REPORT, each
move adds a line to that file.
"""

import contextlib
import os
import random
from collections import Counter

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from support import quotas, seeds
from support.api import until
from support.direct import Direct
from support.faults import killed_after_a_write
from support.playbooks import task
from support.proxy import Proxy
from support.set_model import NAMELESS, SLOTS, SetList, Stranger, needs
from support.world import LISTS, read_world

SEED = seeds.SEED + 1
OPTIONS = {"allow_data_loss": ["server", "volume", "dns_zone", "floating_ip"], "skip_services": ["Manila", "Glance"]}
RENAMES_IN_PLACE = {
    "network",
    "subnet",
    "port",
    "router",
    "security_group",
    "volume",
    "server",
    "lb_listener",
    "lb_pool",
}


LONGEST_LIST = 5
MOVES = []


class Broken(BaseException):
    """Hypothesis lets this pass. It would otherwise replay the moves, on a cloud that would answer otherwise."""


def move(weight):
    """The moves that cost the services least come most often."""

    def register(method):
        MOVES.extend([method] * weight)
        return method

    return register


def summary(result):
    return sorted(
        (one["action"], one["kind"], sorted(one["options"]), len(one["removes"]), len(one.get("adds", ())))
        for one in result["changes"]
    )


class Project(RuleBasedStateMachine):
    def __init__(self, sandbox, runs):
        super().__init__()
        self.history = []
        self.project = sandbox.new_project()
        self.direct, self.stranger = Direct(self.project.cloud), Stranger(self.project)
        self.images = ["blank", self.project.image("other")["name"]]
        self.keys = [self.project.key_pair() for _each in range(2)]
        self.lists = {"a": SetList("a", "b"), "b": SetList("b", "a")}
        self.world = read_world(self.project)
        self.at_the_start = set(self.world)
        self.owners = {}  # by the test's own bookkeeping, and not by the marks
        self.ids = {}  # of each set's slots
        self.deeds, self.stranded, self.is_sound = [], set(), True
        self.count, self.chance, self.move = next(runs) * 1000, None, "start"

    @initialize()
    def start(self):
        self.chance = random.Random(f"{SEED} {self.count}")
        for listed in self.lists.values():
            with self.edited(listed) as listed:
                for slot in self.chance.sample(sorted(set(SLOTS) - {"guest", "lodger", "visit"}), 2):
                    listed.add(slot)

    @rule(number=st.integers(0, 2**32))
    def next_move(self, number):
        """Hypothesis draws only the number. The rest depends on the cloud, and would make its draws seem flaky."""
        self.count += 1
        self.chance = random.Random(f"{SEED} {self.count} {number}")
        method = self.chance.choice(MOVES)
        self.move = method.__name__
        with self.explained():
            method(self, self.lists[self.chance.choice("ab")])

    # The user's moves

    @move(3)
    def add(self, listed):
        with self.edited(listed):
            self._add_some(listed)

    @move(2)
    def remove(self, listed):
        with self.edited(listed):
            self._remove_one(listed)

    @move(1)
    def add_and_remove(self, listed):
        with self.edited(listed):
            self._remove_one(listed)
            self._add_some(listed)

    @move(4)
    def remove_what_is_still_needed(self, listed):
        with self.edited(listed):
            listed.slots.pop(self._slot(listed, lambda slot: listed.users(slot) and slot not in listed.kept()), None)

    @move(2)
    def rename(self, listed):
        with self.edited(listed):
            self._rename_one(listed)

    @move(2)
    def rename_by_id(self, listed):
        slot = self._slot(listed, lambda slot: SLOTS[slot][0] in RENAMES_IN_PLACE and self._id(listed, slot))
        with self.edited(listed):
            if slot:
                listed.slots[slot]["id"] = self._id(listed, slot)
                twin = {"p1": "p2", "p2": "p1", "v1": "v2", "v2": "v1", "web": "db", "db": "web"}.get(slot)
                if twin and twin not in listed.kept() and self.chance.random() < 0.5:  # another takes the old name
                    listed.add(twin)
                    listed.names[twin] = listed.names[slot]
                listed.names[slot] = f"{listed.name}-{slot}-{self.count}"
        self.lists[listed.name].slots.get(slot, {}).pop("id", None)

    @move(2)
    def rename_in_place(self, listed):
        slot = self._slot(listed, lambda slot: SLOTS[slot][0] in RENAMES_IN_PLACE and self._id(listed, slot))
        with self.edited(listed):
            if slot:
                listed.slots[slot]["renamed_from"] = listed.names[slot]
                listed.names[slot] = f"{listed.name}-{slot}-{self.count}"
        self.lists[listed.name].slots.get(slot, {}).pop("renamed_from", None)

    @move(2)
    def rename_the_set(self, listed):
        if self.apply(listed) != "refused":  # or the old name would keep its leftovers
            old = listed.set_names[-1]
            with self.edited(listed, take_from=[old]):
                listed.set_names.append(f"{listed.name}{self.count}")
            if self.lists[listed.name] is listed:
                assert not self.direct.dry().ok("apply", name=old, state="absent", **OPTIONS)["changed"]

    @move(4)
    def change_a_server(self, listed):
        slot = self._a_built_server(listed)
        with self.edited(self.lists[listed.name]) as listed:
            self._change_a_server(listed, slot)

    @move(1)
    def build_a_failed_server_again(self, listed):
        if "s1" not in listed.slots:
            with self.edited(listed):
                listed.add("s1")
                listed.slots["s1"]["flavor"] = "huge"
                assert self.apply(listed, may_fail=True) in ("failed", "refused")
                del listed.slots["s1"]["flavor"]

    @move(2)
    def swap_addresses(self, listed):
        with self.edited(listed):
            hosts = self.chance.sample([11, 12, 13], 2)
            for slot, host in zip(("p1", "p2"), hosts, strict=True):
                listed.add(slot)
                listed.slots[slot]["fixed_ips"] = [{"ip_address": f"10.#.0.{host}"}]

    @move(3)
    def keep(self, listed):
        with self.edited(listed):
            if slot := self._slot(listed):
                listed.slots[slot]["keep"] = not listed.slots[slot].get("keep")

    @move(2)
    def absent(self, listed):
        slot = self._slot(
            listed, lambda slot: slot not in listed.kept() and '"ref"' not in str(SLOTS[slot]).replace("'", '"')
        )
        with self.edited(listed, prune=self.chance.random() < 0.7):
            if slot:
                entry = {
                    **listed.slots[slot],
                    "state": "absent",
                    **({"purge": True} if slot in ("ip", "spare") else {}),
                }
                self._remove_one(listed, slot)
                listed.slots[slot] = entry
        if self.lists[listed.name].slots.get(slot, {}).get("state"):
            del self.lists[listed.name].slots[slot]

    @move(5)
    def typo(self, listed):
        wrong, slot = listed.copy(), self._slot(listed)
        if slot:
            wrong.slots[slot].update(self.chance.choice([{"kepp": True}, {"keep": None}, {"state": "absnet"}]))
            assert self.apply(wrong, state=self.chance.choice(["present", "absent"])) == "refused"

    @move(1)
    def failed_creation(self, listed):
        failing, slot = listed.copy(), self.chance.choice(["v1", "v2", "v1", "v2", "s1"])
        if slot not in listed.kept():
            failing.add(slot)
            failing.names[slot] = f"huge-{self.count}"
            failing.slots[slot] = {"flavor": "huge"} if slot == "s1" else {"size": 20_000}
            assert self.apply(failing, may_fail=True) in ("failed", "refused")
        self.settle(listed)

    @move(3)
    def kill(self, listed):
        edit = self.chance.choice([self._add_some, self._remove_one, self._rename_one, self._change_a_server])
        slots = [self._a_built_server(listed)] if edit == self._change_a_server else []
        listed = self.lists[listed.name]
        before = listed.copy()
        edit(listed, *slots)
        with Proxy(self.project.sandbox) as proxy:
            direct = Direct(proxy.cloud(self.project.cloud))
            killed_after_a_write(direct, proxy, self._task(listed), self.chance.randint(1, 6))
            until(lambda: all(one.status for one in proxy.exchanges if one.reached_the_server), "the last requests")
        self.direct.dry().run(self._task(listed))  # it waits for what the killed run has set in motion
        old = self.world
        self._look(listed.name)
        self.stranded |= {key for key in self.world.keys() - old.keys() if self.world[key].kind == "server_group"}
        self._assert_outsiders_are_whole(listed.name, old, spared=self.stranger_namesakes(old))
        # The user may give up on the edit, but not on a replacement that holds a floating IP.
        if (not slots and self.chance.random() < 0.3) or self.apply(listed) == "refused":
            self.lists[listed.name] = before
            self.settle(before)

    @move(1)
    def tear_down(self, listed):
        if self.apply(listed, state="absent") != "refused":
            kept, listed.slots = {slot: listed.slots[slot] for slot in sorted(listed.kept())}, {}
            for slot in kept:
                listed.add(slot)
            listed.slots.update(kept)
            self._add_some(listed)
            self.settle(listed)

    # The stranger's moves

    @move(5)
    def namesake(self, listed):
        if key := self._thing(listed, ("port", "network", "security_group", "volume")):
            self._deed(lambda: self.stranger.namesake(self.world[key]))
        self.settle(listed)

    @move(3)
    def lean_on_it_and_remove_it(self, listed):
        kinds = ("network", "subnet", "security_group", "dns_zone", "lb_pool", "port", "router", "server")
        key = self._thing(listed, kinds)
        slot = self._slot(listed, lambda slot: self._id(listed, slot) == key)
        # An exact list of interfaces is meant to remove those of others.
        if key and slot != "inner":
            self._deed(lambda: self.stranger.lean_on(key, self.world[key]))
        with self.edited(listed):
            if slot:
                self._remove_one(listed, slot)

    @move(2)
    def edit_by_hand(self, listed):
        key = self._thing(listed, ("port", "volume", "security_group_rule", "floating_ip", "server", "server_volume"))
        if key and self.world[key].kind in ("port", "volume") and self.chance.random() < 0.5:
            thing = self.world[key]
            edit = self.chance.choice([{"description": "edited"}, {"name": f"by-hand-{self.count}"}])
            if "description" in edit or not any(self._id(listed, slot) == key for slot in listed.kept()):
                self.project.api.call("PUT", self._path(key), {thing.kind: edit})
        elif key and self.project.api.send("DELETE", self._path(key)).ok:
            until(lambda: self.project.api.get(self._path(key)) is None, "the deletion by hand")
        self._look(None)
        self.settle(listed)

    def teardown(self):
        if not self.is_sound or self.chance is None:
            return
        self.move = "end"
        self._stranger_leaves()
        for listed in self.lists.values():  # what was kept joins its set again
            if kept := listed.kept():
                for slot in kept:
                    listed.slots[slot].pop("keep")
                self.apply(listed, prune=False)
        for name in "abab":  # either may be leaning on the other
            empty = SetList(name, "")
            empty.set_names = self.lists[name].set_names
            self.apply(empty, state="absent")
            if self.deeds:
                self._stranger_leaves()
        left = {key: thing for key, thing in self.world.items() if self.owners.get(key) in self.lists}
        outsiders = self.world.keys() - self.at_the_start - left.keys() - self.stranded
        is_tangled = all(any(self.owners.get(key) == name for key in left.keys() - self.stranded) for name in "ab")
        # A set stays whole if something outside it, which no list holds any more, leans on it.
        self.report("left" if left.keys() - self.stranded else "clean")
        with self.explained():
            assert outsiders or is_tangled or left.keys() <= self.stranded, left

    # One run, and all that must hold for it

    @contextlib.contextmanager
    def edited(self, listed, **options):
        """A user whose edit is refused takes it back."""
        before = listed.copy()
        yield listed
        if not listed.slots or all(edits.get("state") for edits in listed.slots.values()):
            listed.add("v2" if "v2" not in listed.slots else "v1")
        if self.apply(listed, **options) in ("refused", "failed"):
            self.lists[listed.name] = before
            if self.deeds and self.chance.random() < 0.6:
                self._stranger_leaves()

    def settle(self, listed):
        if self.apply(listed) == "refused":
            self._stranger_leaves()

    def apply(self, listed, may_fail=False, **options):
        a_task = self._task(listed, **options)
        with self.explained(a_task):
            outcome = self._apply(listed, a_task, may_fail)
        self.report(outcome)
        return outcome.partition(" ")[0]

    @contextlib.contextmanager
    def explained(self, a_task=""):
        try:
            yield
        except Exception as error:
            self.is_sound = False
            raise Broken("\n".join([*self.history, f"{self.move}: {a_task}"])) from error

    def report(self, outcome):
        self.history.append(f"{self.move}: {outcome[:200]}")
        if path := os.environ.get("SET_REPORT"):
            with open(path, "a") as file:
                file.write(f"{SEED}\t{self.count}\t{self.move}\t{outcome}\n")

    def _apply(self, listed, a_task, may_fail):
        (options,) = a_task.values()
        quotas.await_releases(self.project, "cinder/volumes")
        plan, writes = self._run(self.direct.dry(), a_task)
        assert writes == []
        if plan["failed"] or not (plan["changed"] or plan["incomplete_because"]):
            if self.chance.random() < 0.2:  # it would plan in the very same way, so a sample is enough
                result, writes = self._run(self.direct, a_task)
                assert (result["failed"], result["changed"], writes) == (plan["failed"], False, []), (plan, result)
            self._note_slots(listed, plan)
            return f"refused {' '.join(plan['msg'].split())}" if plan["failed"] else "unchanged"
        old, used = self.world, quotas.use_before(self.project, plan["quotas"])
        result, writes = self._run(self.direct, task("apply", **options, approved=plan["plan_id"]))
        self._look(listed.name)
        self._note_slots(listed, result)
        spared = self._asked_for(listed, plan, old)
        self._assert_outsiders_are_whole(listed.name, old, spared)
        if result["failed"]:
            assert result["changed"] or plan["incomplete_because"], result["msg"]
            assert may_fail or plan["incomplete_because"], result["msg"]
            return "failed"
        if not plan["incomplete_because"]:
            self._assert_as_planned(plan, result, old, writes, used)
        if options.get("state") == "absent":
            kept = {self._id(listed, slot) for slot in listed.kept()} & old.keys()
            assert kept <= self.world.keys()
            a_task = task("apply", **{**options, "resources": None}) if not kept else None
        assert all(
            thing.state.get("admin_state_up", True)
            for key, thing in self.world.items()
            if self.owners.get(key) == listed.name
        )
        rerun, writes = self._run(self.direct, a_task) if a_task else ({"failed": False}, [])
        assert (rerun.get("changes", []), writes) == ([], [])
        if rerun["failed"]:  # without its mark, a kept object cannot be told from its namesakes
            assert listed.kept() and "give the id of the one you mean" in rerun["msg"], rerun["msg"]
            self._stranger_leaves()
        return "incomplete" if plan["incomplete_because"] else "applied"

    def _assert_as_planned(self, plan, result, old, writes, used):
        changes, new = plan["changes"], self.world
        if all(one["certain"] for one in changes):
            assert summary(result) == summary(plan)
            quotas.assert_as_forecast(self.project, plan["quotas"], used)
        subjects = {one["id"] for one in changes}
        going = {one["id"] for one in changes if one["action"] == "delete"}
        going |= {gone["id"] for one in changes for gone in one["removes"] if gone["id"]}
        sure = {one["id"] for one in changes if one["action"] == "delete" and one["certain"]}
        assert not sure & new.keys()
        for one in (one for one in changes if one["action"] == "replace"):  # its id is that of the new object
            replaced = {key for key in old.keys() - new.keys() if old[key][:2] == (one["kind"], one["name"])}
            assert len(replaced) == 1 or not (replaced or one["certain"]), one
            going |= replaced
        listing = {one["id"] for one in changes if one["removes"]}  # an exact list names what it removes in words
        routers = {old[key].whole for key in going & old.keys() if old[key].kind == "router_interface"}
        for key in old.keys() - new.keys() - going:
            assert old[key].whole in going | listing | routers or old[key].kind == "security_group_rule", old[key]
        made = Counter(thing.kind for key, thing in new.items() if key not in old and not thing.whole)
        planned = Counter(one["kind"] for one in result["changes"] if one["action"] in ("create", "replace"))
        planned.update(added["kind"] for one in changes for added in one.get("adds", ()) if added["id"] not in old)
        for link in ("router_interface", "server_volume"):
            assert planned.pop(link, 0) <= sum(new[key].kind == link for key in new.keys() - old.keys())
        assert made == planned
        let_go = {other["id"] for one in changes for other in (*one.get("leaves", ()), *one.get("pauses", ()))}
        carried = {
            key
            for key in old
            if old[key].state.get("port_id") in going and new.get(key, old[key]).state["port_id"] not in (None, *going)
        }
        let_go |= carried
        for key in old.keys() & new.keys() - subjects - let_go:
            assert old[key][:3] == new[key][:3] or old[key].whole in subjects
        # Each request is about an object of the plan, or about one that such an object refers to or is marked on.
        related = {part for one in result["changes"] for part in str(one["id"]).split("/")} | going | let_go
        if any(one["kind"] == "lb_pool" and "listener" in one["options"] for one in changes):
            related |= {key for key in old if old[key].kind == "lb_listener"}  # Octavia takes that as the listener's
        marked = {key for key in old.keys() & new.keys() if old[key].marks != new[key].marks}
        for request in writes:
            ids = {part for part in request.path.split("?")[0].split("/") if part in old}
            is_within = request.method == "POST" or all(old[one].kind == "security_group_rule" for one in ids)
            assert is_within or ids & (related | marked) or any(old[one].marks for one in ids & going), request

    def _asked_for(self, listed, plan, old):
        """What an entry itself finds may be outside the set so far. Kept objects leave it, and others join."""
        spared = set()
        for one in plan["changes"]:
            was, will_be = one["before"].get("set"), one["after"].get("set")
            is_kept = any(self._id(listed, slot) == one["id"] for slot in listed.kept())
            if will_be:
                assert self.owners.get(one["id"]) in (None, listed.name), one
                members = [key for key in old if self.owners.get(key) == listed.name and key != one["id"]]
                twins = [key for key in members if old[key][:2] == (one["kind"], one["name"]) and key not in self.world]
                assert not twins or one["id"] in self.ids.values(), one
                self.owners[one["id"]] = listed.name
                self.stranger.adopted.add(one["id"])
            if will_be or was or is_kept or any(edits.get("state") for edits in listed.slots.values()):
                spared |= {one["id"]} if one["action"] != "delete" or self._is_absent_entry(listed, one) else set()
        for slot in listed.kept():
            self.owners.pop(self._id(listed, slot), None)
        kept = {self._id(listed, slot) for slot in listed.kept()}
        return spared | {key for key in kept if key in self.world}

    def _is_absent_entry(self, listed, change):
        return any(edits.get("state") and SLOTS[slot][0] == change["kind"] for slot, edits in listed.slots.items())

    def stranger_namesakes(self, old):
        """A killed run says nothing of what it has adopted, or done to what it keeps."""
        return {key for key in old.keys() & self.world.keys() if key in self.ids.values() or self.world[key].marks}

    def _assert_outsiders_are_whole(self, name, old, spared):
        for key, thing in old.items():
            is_inside = name in (self.owners.get(key), self.owners.get(thing.whole)) and (
                self.owners.get(key) == name or thing.kind in ("port", "security_group_rule", "server_volume")
            )
            if not is_inside and key not in spared and thing.whole not in spared:
                assert key in self.world, f"{thing} was deleted"
                assert self.world[key][:3] == thing[:3], f"{thing} was changed"

    def _run(self, direct, a_task):
        sandbox = self.project.sandbox
        position, result = sandbox.log_position(), direct.run(a_task)
        requests = sandbox.requests_since(position)
        ours = (one for one in requests if one.project == self.project.id and one.agent.startswith("converge"))
        return result, [one for one in ours if one.is_write]

    def _task(self, listed, **options):
        return task(
            "apply",
            **{"name": listed.set_names[-1], "resources": listed.resources(), "prune": True, **OPTIONS, **options},
        )

    def _look(self, maker):
        old, self.world = self.world, read_world(self.project)
        made = self.world.keys() - old.keys()
        self.owners.update(dict.fromkeys(made, maker))
        if maker in self.lists and "s1" in self.lists[maker].kept():  # the address of a kept server is in no set
            addresses = (key for key in made if self.world[key].kind == "floating_ip")
            self.stranded |= {key for key in addresses if not self.world[key].marks}

    def _note_slots(self, listed, result):
        self.ids.update(
            {(listed.name, slot): one["resource"]["id"] for slot, one in result.get("registered", {}).items()}
        )
        self.stranded |= {one["id"] for one in result.get("unprunable", ())}

    def _deed(self, do):
        with contextlib.suppress(AssertionError):  # the service may refuse the stranger too
            self.deeds.append(do())
        self._look(None)

    def _stranger_leaves(self):
        for take_back in reversed(self.deeds.copy()):
            with contextlib.suppress(AssertionError):  # a set's port may have got an address in his subnet
                take_back()
                self.deeds.remove(take_back)
        self._look(None)

    def _a_built_server(self, listed):
        """With its volume and, for one of them, a pool member."""
        slot = self.chance.choice(["s1", "s2"])
        self._stranger_leaves()
        with self.edited(listed):
            for need in {"s1": ["disk1"], "s2": ["disk2", "m3"]}[slot]:
                listed.add(need)
        return slot

    def _change_a_server(self, listed, slot):
        edits = listed.slots.get(slot, {"keep": True})
        if not edits.get("keep"):  # the test would lose track of a kept server that is replaced
            key = next(key for key in self.keys if key != edits.get("key_name"))
            edit = [{"image": self.chance.choice(self.images)}, {"userdata": f"#{self.count}"}, {"key_name": key}]
            edits.update(
                self.chance.choice([*edit, edit[2]]), allow_replace=True, allow_rebuild=self.chance.random() < 0.5
            )

    def _add_some(self, listed):
        """A long list only makes each move slower, so something else goes."""
        rivals = {"www", "alias", "inner", "visit"}
        slot = self.chance.choice(
            sorted(set(SLOTS) - set(listed.slots) - (rivals if rivals & listed.kept() else set()))
        )
        for _each in range(len(listed.slots) - LONGEST_LIST):
            self._remove_one(listed, self._slot(listed, lambda one: not listed.users(one)))
        listed.add(slot)

    def _remove_one(self, listed, slot=None):
        smaller = listed.copy()
        smaller.remove(slot or self._slot(listed))
        if smaller.kept() == listed.kept():  # or the test would lose track of what was kept
            listed.slots = smaller.slots

    def _rename_one(self, listed):
        def may_be_renamed(slot):
            return SLOTS[slot][0] not in NAMELESS and not any(slot in (one, *needs(one)) for one in listed.kept())

        if slot := self._slot(listed, may_be_renamed):
            listed.names[slot] = f"r{self.count}-{listed.names[slot][-20:].lstrip('-.')}"

    def _slot(self, listed, fits=lambda _slot: True):
        return self.chance.choice([slot for slot in listed.slots if fits(slot)] or [None])

    def _id(self, listed, slot):
        return key if (key := self.ids.get((listed.name, slot))) in self.world else None

    def _thing(self, listed, kinds):
        keys = [key for slot in listed.slots if (key := self._id(listed, slot)) and self.world[key].kind in kinds]
        return self.chance.choice(keys or [None])

    def _path(self, key):
        kind = self.world[key].kind
        if kind == "server_volume":
            return "nova/servers/{}/os-volume_attachments/{}".format(*key.split("/"))
        return f"{LISTS.get(kind, ['neutron/security-group-rules'])[0].removesuffix('/detail')}/{key}"


def test_two_sets_and_a_stranger(sandbox):
    runs = iter(range(10**6))
    limits = settings(
        max_examples=int(os.environ.get("SET_RUNS", 2)),
        stateful_step_count=int(os.environ.get("SET_MOVES", 12)),
        phases=[Phase.generate],  # the cloud cannot be replayed, so there is no shrinking
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    try:
        run_state_machine_as_test(seed(SEED)(lambda: Project(sandbox, runs)), settings=limits)
    except Broken as broken:
        raise AssertionError(str(broken)) from broken.__cause__
