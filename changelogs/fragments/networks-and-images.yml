minor_changes:
  - export - writes routers, floating IPs, port forwardings, trunks and images, the last without their data.
  - port, subnet - a dry run of ``state=absent`` fails if a trunk or a router interface is in the way, and a port's
    result lists the port forwardings that go with it.
