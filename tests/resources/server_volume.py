from support.contract import ByName, Case, Resource, Sample
from support.sandbox import unique

# Nova attaches, but an unchanged task reads only Cinder.
resource = Resource("cinder", info=False)


@resource.parent
def server(parents):
    return parents.project.server("parent")


@resource.parent
def attachable(parents):
    return parents.project.volume("attachable")


@resource.case
def case(parents):
    path = f"nova/servers/{parents.server['id']}/os-volume_attachments"
    identity, change = (
        {"server": ByName(parents.server), "volume": ByName(parents.attachable)},
        {"delete_on_termination": True},
    )
    created = {"delete_on_termination": False}
    return Case(
        identity,
        {"device": "/dev/vdb"},
        change,
        created,
        change,
        path,
        {"volumeId": parents.attachable["id"]},
    )


@resource.export_sample
def export_sample(parents):
    parents.project.attach(parents.server, parents.attachable)


@resource.sample
def sample(parents):
    project = parents.project
    own = project.server(unique())
    identity = {"server": ByName(own), "volume": ByName(project.volume(unique()))}
    server, volume = project.server(unique()), project.volume(unique())
    project.attach(server, volume)
    path = f"nova/servers/{own['id']}/os-volume_attachments"
    return Sample(path, identity, {"delete_on_termination": True}, {"server": server["name"], "volume": volume["name"]})
