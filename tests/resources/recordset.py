from support.contract import ByName, Case, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story, unordered

ZONES = "designate/zones"
NAPTR = '10 10 "S" "SIP+D2U" "" _sip._udp.example.org.'
DKIM = "v=DKIM1; k=rsa; p=" + "A1b2" * 110

resource = Resource("designate")


@resource.case
def case(parents):
    zone, active = parents.zone, {"status": "ACTIVE"}
    identity = {"zone": ByName(zone), "name": "www", "recordset_type": "A"}
    create, change = {"records": ["192.0.2.1"]}, {"records": ["192.0.2.2"], "ttl": 60}
    path = f"designate/zones/{zone['id']}/recordsets"
    return Case(
        identity,
        create,
        change,
        create | active | {"ttl": 300},
        change | active,
        path,
        {"name": f"www.{zone['name']}"},
    )


@resource.export_sample
def export_sample(parents):
    zone, records = parents.zone, ['"{{ two words }}"', "0123"]
    made = parents.sdk.dns.create_recordset(zone["id"], name=f"www.{zone['name']}", type="TXT", records=records)
    parents.project.api.settled(f"{ZONES}/{zone['id']}/recordsets/{made.id}")

    def check(tasks):
        assert [options["recordset_type"] for options in tasks] == ["TXT"]

    return check


def _recordset(parents, record_type, name, *steps, zone=None):
    zone = zone or parents.zone
    identity = {"zone": zone["name"].upper().rstrip("."), "name": name, "type": record_type.lower()}
    return Story(f"{ZONES}/{zone['id']}/recordsets", identity, list(steps))


@resource.story
def address_records(parents):
    zone = parents.project.zone(f"{unique()}.MiXed.example.")
    return _recordset(
        parents,
        "A",
        "WWW",
        Step(
            {"records": ["192.0.2.2", "192.0.2.1"], "description": "a"},
            "create",
            {"name": f"www.{zone['name']}", "ttl": 300},
        ),
        Step(
            {
                "records": ["192.0.2.1", "192.0.2.2", "192.0.2.1"],
                "name": f"www.{zone['name'].lower()}",
                "inherit_ttl": False,
            },
            "none",
        ),
        Step({"inherit_ttl": True, "description": "b"}, "update", {"ttl": None, "description": "b"}),
        Step({"records": ["2001:db8::1"]}, "refused: is not an IPv4 address"),
        Step({"name": "www.elsewhere.example."}, "refused: outside the zone"),
        zone=zone,
    )


@resource.story
def text_records(parents):
    typed = ["plain", "two words", 'say "hi" \\ there', '"already quoted"', '"a" "b"', DKIM, "grüße " * 60]
    return _recordset(
        parents,
        "TXT",
        "www",
        Step(
            {"records": typed},
            "create",
            {"records": lambda records: len(records) == 7 and {"plain", '"two words"', '"ab"'} < set(records)},
        ),
        Step(
            {
                "records": [
                    '"plain"',
                    '"two words"',
                    typed[2],
                    "already quoted",
                    "ab",
                    f'"{DKIM[:200]}" "{DKIM[200:]}"',
                    typed[6],
                ]
            },
            "none",
        ),
        Step({"records": ["Plain"]}, "update", {"records": ["Plain"]}),
    )


@resource.story
def wildcard_records(parents):
    return _recordset(
        parents, "A", "*", Step({"records": ["192.0.2.9"]}, "create", {"name": f"*.{parents.zone['name']}"})
    )


@resource.story
def apex_name_servers(parents):
    return _recordset(parents, "NS", "@", Step({"state": "absent"}, "refused: belongs to Designate"))


@resource.story
def targets_in_the_zone(parents):
    zone = parents.zone["name"]
    full = [f"10 mail.{zone}", f"20 {zone}", "30 mx.example.org."]
    return _recordset(
        parents,
        "MX",
        "short",
        Step({"records": ["10 Mail", "20 @", "30 mx.example.org"]}, "create", {"records": unordered(*full)}),
        Step({"records": full}, "none"),
        Step({"records": ["10 20"]}, "refused: needs a full host name"),
    )


def _of_type(record_type, name, typed, stored):
    def story(parents):
        return _recordset(
            parents, record_type, name, Step({"records": [typed]}, "create", {"records": [stored], "status": "ACTIVE"})
        )

    story.__name__ = f"type_{record_type}"
    return story


for _row in [
    ("A", "www", " 192.0.2.1", "192.0.2.1"),
    ("AAAA", "www", "2001:DB8:0::1", "2001:db8::1"),
    ("CAA", "@", '0 issue "ca.example.org"', "0 issue ca.example.org"),
    ("CERT", "cert", "1 1  255 SGVsbG8=", "1 1 255 SGVsbG8="),
    ("CNAME", "alias", "WWW.example.org", "www.example.org."),
    ("HTTPS", "www", "1 svc.example.org alpn=h2", "1 svc.example.org. alpn=h2"),
    ("MX", "@", "010  Mail.example.org", "10 mail.example.org."),
    ("NAPTR", "sip", NAPTR, NAPTR),
    ("NS", "child", "ns.example.org", "ns.example.org."),
    ("PTR", "7", "host.example.org", "host.example.org."),
    ("SPF", "@", "v=spf1 -all", '"v=spf1 -all"'),
    ("SRV", "_sip._tcp", "0 5 5060 sip.example.org", "0 5 5060 sip.example.org."),
    ("SSHFP", "www", "1 1 " + "AB" * 20, "1 1 " + "ab" * 20),
    ("SVCB", "_api", "01 Svc.example.org  alpn=h3 port=8443", "1 svc.example.org. alpn=h3 port=8443"),
    ("TLSA", "_443._tcp", "3 1 1 " + "AB" * 32, "3 1 1 " + "ab" * 32),
]:
    resource.story(_of_type(*_row))


@resource.sample
def sample(parents):
    zone = parents.project.zone()
    path = f"{ZONES}/{zone['id']}/recordsets"
    other = parents.project.api.create(path, name=f"other.{zone['name']}", type="A", records=["192.0.2.1"])
    identity = {"zone": ByName(zone), "name": f"www.{zone['name']}", "recordset_type": "AAAA"}
    options = {"records": ["2001:db8::a"], "ttl": 60, "description": "Text"}
    others = {"zone": parents.zone["name"], "name": other["name"], "recordset_type": "A"}
    return Sample(path, identity, options, others, spellings={"name": ["www"]})


@resource.sample
def with_a_name_as_its_value(parents):
    identity = {"zone": ByName(parents.zone), "name": f"mail.{parents.zone['name']}", "recordset_type": "MX"}
    return Sample(
        f"{ZONES}/{parents.zone['id']}/recordsets",
        identity,
        {"records": [f"10 mx.{parents.zone['name']}"]},
        spellings={"records": [["10 mx"]]},
    )
