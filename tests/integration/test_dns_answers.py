"""A record is served whole, or refused before any write. Designate's API accepts more than its name server can read."""

import dns.message
import dns.query
import dns.rdata
import pytest
from support.direct import Direct
from support.sandbox import unique

DNS_PORT_OFFSET = 9
ECH = "AD7+DQA6AQAgACAAAQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRobHB0eHwAEAAEAAQALZXhhbXBsZS5vcmcAAA=="
KEY = "A1b2" * 110
SIP = "10 10 U E2U+sip"

# The type, the record as typed, and the answer as a zone file would have it, if that differs.
SERVED = [
    ("AAAA", "::ffff:192.0.2.1", None),
    ("CAA", '0 issue "ca.example.net"', None),
    ("CAA", '0 iodef "mailto:security@example.org"', None),
    ("CAA", '0 iodef "https://example.org/report;v=1?a=(b) c"', None),
    ("CAA", "0 iodef https://example.org/a;b", '0 iodef "https://example.org/a;b"'),
    ("CERT", "pkix 1 RSASHA256 ( SGVs\n bG8= )", "1 1 8 SGVsbG8="),
    ("CERT", "PGP 0 DSA-NSEC3-SHA1 SGVsbG8=", "3 0 6 SGVsbG8="),
    ("CERT", "PGP 0 RSASHA1-NSEC3-SHA1 SGVsbG8=", "3 0 7 SGVsbG8="),
    ("CERT", "PGP 0 ECC-GOST SGVsbG8=", "3 0 12 SGVsbG8="),
    ("HTTPS", f'1 svc.example.org. alpn="h2,h3" ipv6hint=2001:db8::1 ech={ECH} mandatory=alpn', None),
    ("HTTPS", "0 svc.example.org.", None),
    ("NAPTR", rf'{SIP} "!^\\+44(.*)$!sip:\\1@example.org;user=phone!" example.org.', None),
    ("NAPTR", rf'{SIP} "!^\+44(.*)$!sip:\1@a!" example.org', rf'{SIP} "!^\\+44(.*)$!sip:\\1@a!" example.org.'),
    ("NAPTR", f"{SIP} !^(.*)$!sip:a;b! example.org.", f'{SIP} "!^(.*)$!sip:a;b!" example.org.'),
    ("NAPTR", rf'{SIP} "!a\032b!c!" example.org.', None),
    ("SPF", "v=spf1 exists:%{i}.example.org -all", '"v=spf1 exists:%{i}.example.org -all"'),
    ("SSHFP", f"4 2 ( {'AB' * 16} {'cd' * 16} )", None),
    ("SVCB", "1 svc.example.org. alpn=h2 dohpath=/q;v=(1){?dns}", '1 svc.example.org. alpn=h2 key7="/q;v=(1){?dns}"'),
    ("TLSA", f"3 1 1 ( {'AB' * 16}\n{'cd' * 16} )", None),
    ("TXT", "v=DMARC1;p=none", '"v=DMARC1;p=none"'),
    ("TXT", "(a)", '"(a)"'),
    ("TXT", 'say "hi"', r'"say \"hi\""'),
    ("TXT", "C:\\1\\", r'"C:\\1\\"'),
    ("TXT", r'"a\059 \"b\" \\1"', None),
    ("TXT", "grüße\n🚀", r'"grüße\010🚀"'),
    ("TXT", "grüße", None),
    ("TXT", '""', None),
    ("TXT", f"k=rsa; p={KEY}", f'"k=rsa; p={KEY[:244]}" "{KEY[244:]}"'),
]
# The type, the record, and a word of the message.
REFUSED = [
    ("AAAA", "fe80::1%eth0", "fe80"),
    ("CAA", '0 issue "ca.example.net; validationmethods=dns-01"', "semicolon"),
    ("CAA", "0 issuewild ca.example.net; account=1", "semicolon"),
    ("CAA", '0 issue ";"', "semicolon"),
    ("CAA", r"0 iodef https://example.org/\1", "backslash"),
    ("CERT", "1 1 8 SGVs;bG8=", "Base64"),
    ("CERT", "1 1 8 SGVsbG8=SGVsbG8=", "Base64"),
    ("CERT", "DPKIX 1 8 SGVsbG8=", "number"),
    ("HTTPS", f"1 svc.example.org. ech={ECH[:40]}", "ECHConfigList"),
    ("HTTPS", "0 svc.example.org. alpn=h2", "priority 0"),
    ("HTTPS", "1 svc.example.org. alpn=h2 alpn=h3", "twice"),
    ("HTTPS", "1 svc.example.org. port=70000", "port"),
    ("HTTPS", "1 svc.example.org. port=1=2", "port"),
    ("HTTPS", "1 svc.example.org. ech=SGVs;bG8h", "Base64"),
    ("HTTPS", "1 svc.example.org. alpn=h2 mandatory=mandatory", "mandatory"),
    ("MX", "10 mail.example.org. ; the first", "MX"),
    ("NAPTR", f'{SIP} "!a b!c!" example.org.', "space"),
    ("SPF", f"v=spf1 {'ip4:192.0.2.1 ' * 20}-all", "SPF"),
    ("SSHFP", f"1 1 {'a' * 39}", "odd number"),
    ("TXT", r'"C:\1"', "backslash"),
    ("TXT", r'"\999"', "backslash"),
]
# As another client may have stored them.
MISREAD = [
    ("CAA", "0 iodef https://example.org/a;b"),
    ("CERT", "PGP 0 ECC-GOST SGVsbG8="),
    ("NAPTR", rf'{SIP} "!^\+44(.*)$!sip:\1@a!" example.org.'),
    ("TXT", "v=DMARC1;p=none"),
]


class Zone:
    def __init__(self, project):
        self.api, self.made = project.api, project.zone()
        self.recordsets = f"designate/zones/{self.made['id']}/recordsets"
        # The sandbox's name server answers from Designate's database, so there is nothing to wait for.
        self.direct = Direct(project.cloud, zone=self.made["id"], wait=False)

    def new_name(self):
        """Designate wants a port and a protocol in the name of a TLSA record."""
        return f"_443._tcp.{unique()}.{self.made['name']}"

    def answers(self, name, record_type):
        port = self.api.base_port + DNS_PORT_OFFSET
        reply = dns.query.tcp(dns.message.make_query(name, record_type), "127.0.0.1", port=port, timeout=30)
        return [record for records in reply.answer for record in records]


@pytest.fixture(scope="module")
def zone(sandbox):
    return Zone(sandbox.new_project())


def short(value):
    return str(value)[:40]


@pytest.mark.parametrize(("record_type", "typed", "answer"), SERVED, ids=short)
def test_it_is_served_whole(zone, record_type, typed, answer):
    name = zone.new_name()
    runs = [zone.direct.ok("recordset", name=name, type=record_type, records=[typed]) for _twice in range(2)]
    assert zone.answers(name, record_type) == [dns.rdata.from_text("IN", record_type, answer or typed)]
    assert [run["action"] for run in runs] == ["create", "none"]


@pytest.mark.parametrize(("record_type", "typed", "word"), REFUSED, ids=short)
def test_it_is_refused(zone, record_type, typed, word):
    name = zone.new_name()
    assert word in zone.direct.refused("recordset", name=name, type=record_type, records=[typed])
    assert zone.api.list(zone.recordsets, name=name) == []


@pytest.mark.parametrize(("record_type", "stored"), MISREAD, ids=short)
def test_a_stored_record_that_is_not_served_whole_is_repaired(zone, record_type, stored):
    name = zone.new_name()
    zone.api.call("POST", zone.recordsets, {"name": name, "type": record_type, "records": [stored]})
    before = zone.answers(name, record_type)
    assert zone.direct.ok("recordset", name=name, type=record_type, records=[stored])["action"] == "update"
    (after,) = zone.answers(name, record_type)
    assert [after] != before
