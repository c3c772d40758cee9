"""Clusters in sets, in failure, and in a project that is deleted."""

import pytest
from resources.coe_cluster import PATH, cluster
from resources.coe_cluster_template import FLAVORS
from support.cases import Parents
from support.direct import Direct
from support.playbooks import task

pytestmark = pytest.mark.needs("magnum")


def test_a_set_builds_a_cluster_and_never_prunes_it(project, shop):
    template = {"name": "k8s", "coe": "kubernetes", "image_id": Parents(project).ubuntu["name"], **FLAVORS}
    listed = {
        "coe_cluster": [{"name": "apps", "cluster_template_id": "k8s"}],
        "coe_cluster_template": [{**template, "fixed_network": "nodes"}],
        "network": [{"name": "nodes"}],
    }
    made = ["create network nodes", "create coe_cluster_template k8s", "create coe_cluster apps"]
    assert shop.as_planned(listed, prune=True) == made
    assert [one["name"] for one in shop.apply(listed)["unprunable"]] == ["k8s", "apps"]
    assert shop.as_planned({"network": listed["network"]}, prune=True) == []
    absent = {kind: [{"name": listed[kind][0]["name"], "state": "absent"}] for kind in listed if kind != "network"}
    assert "in use by cluster" in shop.refused({"coe_cluster_template": absent["coe_cluster_template"]})
    assert shop.as_planned(absent) == ["delete coe_cluster apps", "delete coe_cluster_template k8s"]
    assert project.api.list(PATH) == []


def test_a_cluster_that_fails_says_why_and_can_be_deleted(project):
    direct, options = (
        Direct(project.cloud),
        {"name": "doomed", "cluster_template_id": Parents(project).kubernetes["id"]},
    )
    for changed in (True, False):
        result = direct.run(task("coe_cluster", **options))
        assert (result["failed"], result["changed"]) == (True, changed)
        assert "CREATE_FAILED" in result["msg"] and "The sandbox fails every cluster" in result["msg"]
    assert direct.ok("coe_cluster", name="doomed", state="absent")["changed"]
    assert project.api.list(PATH) == []


def test_a_project_with_a_cluster_is_not_deleted(project):
    name = cluster(Parents(project))["name"]
    assert f"1 cluster ({name})" in Direct(project.sandbox.admin_cloud).refused(
        "project", name=project.name, state="absent"
    )
