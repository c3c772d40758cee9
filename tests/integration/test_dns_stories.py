"""The options of Designate's modules, each set, changed or refused, and read back."""

from support.sandbox import unique
from support.stories import Step, Story, story_tests, unordered

ZONES = "designate/zones"
NAPTR = '10 10 "S" "SIP+D2U" "" _sip._udp.example.org.'
DKIM = "v=DKIM1; k=rsa; p=" + "A1b2" * 110


def zone_options(parents):
    label = unique()

    def drift(path):
        parents.project.api.call("PATCH", path, {"ttl": 5})

    first = {
        "email": "a@example.org",
        "ttl": "0",
        "description": "a",
        "attributes": {"tier": 1},
        "zone_type": "primary",
        "value_specs": {"masters": []},
    }
    steps = [
        Step({}, "refused: A primary zone needs email"),
        Step(
            first,
            "create",
            {"name": f"xn--strae-oqa.{label}.example.", "ttl": 0, "attributes": {"tier": "1"}, "status": "ACTIVE"},
        ),
        Step({"ttl": 0, "description": ""}, "update", {"ttl": 0, "description": "", "status": "ACTIVE"}, before=drift),
        Step({"masters": ["127.0.0.1"]}, "refused: masters applies only where type is SECONDARY"),
        Step({"attributes": {"tier": 2}}, "refused: cannot change attributes"),
        Step(
            {"attributes": {"tier": 2}, "allow_replace": True},
            "replace",
            {"attributes": {"tier": "2"}, "ttl": 0, "email": "a@example.org"},
        ),
    ]
    return Story("dns_zone", ZONES, {"name": f"Straße.{label}.Example"}, steps)


def secondary_zone(parents):
    no_transfer = "has had no transfer"
    steps = [
        Step(
            {"type": "secondary", "masters": ["127.0.0.1:1"], "ttl": 5},
            "refused: ttl applies only where type is PRIMARY",
        ),
        Step(
            {"type": "secondary", "masters": ["127.0.0.1:1"]},
            "create",
            {"type": "SECONDARY", "masters": ["127.0.0.1:1"]},
            warns=no_transfer,
        ),
        Step(
            {"masters": ["[0::1]", "127.0.0.9:53"]},
            "update",
            {"masters": unordered("::1", "127.0.0.9")},
            warns=no_transfer,
        ),
        Step({"masters": ["[::1]:2"]}, "refused: only after an IPv4 address"),
        Step(
            {"type": "PRIMARY", "email": "a@example.org", "allow_replace": True},
            "replace",
            {"type": "PRIMARY", "masters": []},
        ),
    ]
    return Story("dns_zone", ZONES, {"name": f"{unique()}.example."}, steps)


def zone_in_mixed_case(parents):
    made = parents.project.zone(f"{unique()}.MiXed.example.")
    parents.project.api.create(
        f"{ZONES}/{made['id']}/recordsets", name=f"a.{made['name']}", type="A", records=["192.0.2.1"]
    )
    steps = [
        Step({"name": made["name"].lower().rstrip("."), "email": "a@example.org"}, "none"),
        Step({"id": made["id"], "ttl": 7}, "update", {"ttl": 7}),
        Step(
            {"name": made["name"], "attributes": {"a": "b"}, "allow_replace": True},
            "refused: because it has A recordset",
        ),
    ]
    return Story("dns_zone", ZONES, {}, steps, id=made["id"])


def _recordset(parents, record_type, name, *steps, zone=None):
    zone = zone or parents.zone
    identity = {"zone": zone["name"].upper().rstrip("."), "name": name, "type": record_type.lower()}
    return Story("recordset", f"{ZONES}/{zone['id']}/recordsets", identity, list(steps))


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


def wildcard_records(parents):
    return _recordset(
        parents, "A", "*", Step({"records": ["192.0.2.9"]}, "create", {"name": f"*.{parents.zone['name']}"})
    )


def apex_name_servers(parents):
    return _recordset(parents, "NS", "@", Step({"state": "absent"}, "refused: belongs to Designate"))


def _of_type(record_type, name, typed, stored):
    def story(parents):
        return _recordset(
            parents, record_type, name, Step({"records": [typed]}, "create", {"records": [stored], "status": "ACTIVE"})
        )

    story.__name__ = f"type_{record_type}"
    return story


told, test_story = story_tests([
    zone_options, secondary_zone, zone_in_mixed_case, address_records, text_records, wildcard_records,
    apex_name_servers,
    _of_type("A", "www", " 192.0.2.1", "192.0.2.1"),
    _of_type("AAAA", "www", "2001:DB8:0::1", "2001:db8::1"),
    _of_type("CAA", "@", '0 issue "ca.example.org"', "0 issue ca.example.org"),
    _of_type("CERT", "cert", "1 1  255 SGVsbG8=", "1 1 255 SGVsbG8="),
    _of_type("CNAME", "alias", "WWW.example.org", "www.example.org."),
    _of_type("HTTPS", "www", "1 svc.example.org alpn=h2", "1 svc.example.org. alpn=h2"),
    _of_type("MX", "@", "010  Mail.example.org", "10 mail.example.org."),
    _of_type("NAPTR", "sip", NAPTR, NAPTR),
    _of_type("NS", "child", "ns.example.org", "ns.example.org."),
    _of_type("PTR", "7", "host.example.org", "host.example.org."),
    _of_type("SPF", "@", "v=spf1 -all", '"v=spf1 -all"'),
    _of_type("SRV", "_sip._tcp", "0 5 5060 sip.example.org", "0 5 5060 sip.example.org."),
    _of_type("SSHFP", "www", "1 1 " + "AB" * 20, "1 1 " + "ab" * 20),
    _of_type("SVCB", "_api", "01 Svc.example.org  alpn=h3 port=8443", "1 svc.example.org. alpn=h3 port=8443"),
    _of_type("TLSA", "_443._tcp", "3 1 1 " + "AB" * 32, "3 1 1 " + "ab" * 32),
])  # fmt: skip
