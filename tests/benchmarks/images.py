"""The upload of a large image."""

import os

from support.sandbox import unique

GIGABYTES = 2


def upload(bench):
    project, path = bench.sandbox.new_project(), bench.folder / "disk.raw"
    block = os.urandom(1 << 20)
    with path.open("wb") as file:
        file.writelines(block for _megabyte in range(GIGABYTES << 10))
    watch = bench.stopwatch(project)

    def run(collection):
        options = {"name": unique(), "filename": str(path), "disk_format": "raw", "timeout": 1800}
        try:
            figures = watch.play([{f"{collection}.image": options}], changes=1)
            (image,) = project.api.list("glance/images", owner=project.id)
            assert (image["status"], image["size"]) == ("active", GIGABYTES << 30)
            return figures
        finally:
            for image in project.api.list("glance/images", owner=project.id):
                project.api.delete(f"glance/images/{image['id']}")

    bench.compare(f"Uploading an image of {GIGABYTES} GB", run)
    path.unlink()
