"""Octavia in the sandbox: its settings, and how it starts."""

from __future__ import annotations

import functools
import sys
from typing import Any

from databases import create_tables
from layout import IS_OLDER, Layout, Sections
from release import App, manage


def settings(layout: Layout) -> Sections:
    home = layout.home("octavia")
    login = layout.service_login
    return {
        "api_settings": {"pagination_max_limit": 100},
        "database": {} if layout.uses_mariadb else {"pool_timeout": ""},  # SQLite refuses Octavia's default
        "neutron": {**login, "endpoint" if IS_OLDER else "endpoint_override": layout.url("neutron")},
        "oslo_messaging": {"topic": "octavia_prov"},
        "service_auth": login,
        "controller_worker": {
            "amphora_driver": "amphora_noop_driver",
            "compute_driver": "compute_noop_driver",
            "network_driver": "network_noop_driver",
            "image_driver": "image_noop_driver",
            "amp_active_wait_sec": 1,
            "client_ca": home / "ca.pem",
        },
        "certificates": {
            "cert_manager": "local_cert_manager" if IS_OLDER else "noop_cert_manager",
            "storage_path": home,
            "ca_certificate": home / "ca.pem",
            "ca_private_key": home / "ca.key",
        },
    }


def start(layout: Layout, fresh: bool) -> App:
    if fresh:
        import trustme

        if layout.uses_mariadb:
            manage(layout, "octavia", "upgrade", "head", program="octavia-db-manage")
        else:
            create_octavia_tables(layout.database("octavia"))
        authority = trustme.CA() if IS_OLDER else trustme.CA(key_type=trustme.KeyType.RSA)  # RSA either way
        authority.cert_pem.write_to_path(layout.home("octavia") / "ca.pem")
        authority.private_key_pem.write_to_path(layout.home("octavia") / "ca.key")
    if IS_OLDER:  # its default policy asks for the role load-balancer_member
        verbs = ("read", "write", "read-quota")
        rules = (f'"load-balancer:{verb}": "role:admin or project_id:%(project_id)s"\n' for verb in verbs)
        (layout.home("octavia") / "policy.yaml").write_text("".join(rules))
    from octavia.api import app

    application = app.setup_app(argv=sys.argv)
    from octavia.controller.queue.v2 import consumer

    give_load_balancers_real_ports(layout)
    if not IS_OLDER:
        serve_sample_secrets()
        read_barbican_references()
    consumer.ConsumerService(0, consumer.CONF).run()
    return application


def serve_sample_secrets() -> None:
    """Octavia's own stand-in for Barbican returns an object where the API expects PEM."""
    from octavia.certificates.manager.noop import NoopCertManager
    from octavia.tests.common import sample_certs

    def get_secret(_manager: Any, _context: Any, reference: str) -> str:
        return (sample_certs.X509_CA_CRL if "crl" in reference else sample_certs.X509_CA_CERT).decode()

    NoopCertManager.get_secret = get_secret


def read_barbican_references() -> None:
    """A reference that ends in a UUID goes to Barbican, as on a real cloud. Any other still gives the sample."""
    from octavia.certificates.manager.barbican import BarbicanCertManager
    from octavia.certificates.manager.noop import NoopCertManager
    from oslo_utils.uuidutils import is_uuid_like

    barbican = functools.cache(BarbicanCertManager)

    def by_reference(method: str) -> App:
        sample = getattr(NoopCertManager, method)

        def call(manager: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
            reference = args[0] if args else kwargs.get("cert_ref") or kwargs["secret_ref"]
            if is_uuid_like(reference.rpartition("/")[2]):
                return getattr(barbican(), method)(context, *args, **kwargs)
            return sample(manager, context, *args, **kwargs)

        return call

    for method in ("get_cert", "get_secret", "delete_cert", "set_acls", "unset_acls"):
        setattr(NoopCertManager, method, by_reference(method))


def create_octavia_tables(url: str) -> None:
    """Migrations would fill the look-up tables. The API validates those values, so any superset serves."""
    import sqlalchemy
    from octavia.common import constants
    from octavia.db import models
    from octavia_lib.common import constants as library_constants

    metadata = models.LoadBalancer.metadata
    create_tables(metadata, url)
    defined = {**vars(library_constants), **vars(constants)}
    names = {value for key, value in defined.items() if key.isupper() and isinstance(value, str)}
    with sqlalchemy.create_engine(url).begin() as connection:
        for table in metadata.tables.values():
            if set(table.columns.keys()) <= {"name", "description"}:
                connection.execute(table.insert(), [{"name": name} for name in names])


def give_load_balancers_real_ports(layout: Layout) -> None:
    """Amphorae stay imaginary, but subnets are looked up in Neutron and each VIP is a Neutron port."""
    import sqlalchemy
    from octavia.compute.drivers.noop_driver import driver as noop_compute
    from octavia.network.base import NetworkException
    from octavia.network.drivers.neutron.allowed_address_pairs import AllowedAddressPairsDriver
    from octavia.network.drivers.noop_driver import driver as noop_network

    real_driver = functools.cache(AllowedAddressPairsDriver)  # built at first use: it logs in

    def in_neutron(method: str) -> App:
        def call(*args: Any, **kwargs: Any) -> Any:
            return getattr(real_driver(), method)(*args, **kwargs)

        return staticmethod(call)

    def in_neutron_or_imaginary(method: str) -> App:
        """The older worker also asks about networks that its own driver made up. Only the API passes a context."""
        imaginary = getattr(noop_network.NoopNetworkDriver, method)

        def call(driver: Any, object_id: str, context: Any = None) -> Any:
            try:
                return getattr(real_driver(), method)(object_id, context)
            except NetworkException:
                if context:
                    raise
                return imaginary(driver, object_id)

        return call

    for method in ("allocate_vip", "deallocate_vip"):
        setattr(noop_network.NoopNetworkDriver, method, in_neutron(method))
    for method in ("get_network", "get_subnet"):
        setattr(noop_network.NoopNetworkDriver, method, (in_neutron_or_imaginary if IS_OLDER else in_neutron)(method))
    imaginary_port = noop_network.NoopNetworkDriver.get_port

    def get_port(driver: Any, port_id: str, context: Any = None) -> Any:
        """Only the API passes a context, and only it asks about a user's port."""
        return real_driver().get_port(port_id, context) if context else imaginary_port(driver, port_id)

    noop_network.NoopNetworkDriver.get_port = get_port
    url = f"sqlite:///{layout.home('octavia')}/noop.db"  # by default, one fixed file for all sandboxes
    for driver in (noop_compute, noop_network):
        driver.create_engine = lambda _url, **options: sqlalchemy.create_engine(url, **options)
