"""Memos of version 1, as they stand on servers and members. A release that misread one would wipe disks."""

from plugins.module_utils._modules.sets.traffic import Pause, Stage, pause_of, server_key
from plugins.module_utils._resources.nova import server_record as records

IMAGE = "0f6d1f4e-7b52-4c0c-9d0e-0d7f6f0c5a11"
SALTED = "64e00f26f689e671:872c60a554d120249cfb383813f2c070"
METADATA = {
    "converge.openstack.memo.image": f"converge.openstack.memo:1:image:{IMAGE}:Debian: 13",
    "converge.openstack.memo.userdata": f"converge.openstack.memo:1:userdata:{SALTED}",
}


def test_a_servers_record_is_read_and_written_as_ever():
    server = {"metadata": {"role": "web", **METADATA}}
    assert records.recorded_image(server) == (IMAGE, "Debian: 13")
    assert [records.has_user_data(server, text) for text in ('{"a": 1, "b": 2}', '{"b":2,\r\n"a":1}\n', "{}")] == [
        True,
        True,
        False,
    ]
    record = {
        "image": records.image_memo(IMAGE, " Debian: 13"),
        "userdata": records.user_data_memo('{"a": 1, "b": 2}', "p", "web"),
    }
    assert records.with_record({}, record) == METADATA


def test_a_record_fits_novas_limit_and_differs_between_servers():
    (text,) = records.with_record({}, {"image": records.image_memo(IMAGE, "x" * 255)}).values()
    assert len(text) <= 255
    assert records.user_data_memo("same", "p", "a") != records.user_data_memo("same", "p", "b")


def test_a_paused_member_is_read_as_ever_and_only_by_its_set():
    member = {"tags": ["blue", "converge.openstack.memo:1:paused:shop:2a0d5e566c38:out-was-online"]}
    assert (pause_of(member, "shop"), pause_of(member, "other")) == (
        Pause("shop", server_key("web"), Stage.WAS_ONLINE),
        None,
    )
