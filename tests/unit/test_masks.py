"""Secrets under keys that no declaration knows."""

import pytest

from plugins.module_utils._cloud.secrets import masked, secret_values


@pytest.mark.parametrize(
    "data",
    [
        {"ipmi_hex_kg_key": "s3cr3t"},
        {"snmp_community": "s3cr3t"},
        {"auth": {"code": "s3cr3t"}},
        {"address": "https://user:s3/cr3t@host/path"},
        {"image_source": "https://host/a?temp_url_sig=s3cr3t&temp_url_expires=1"},
        [{"settings": [{"name": "AdminPassword", "value": "s3cr3t"}]}],
    ],
)
def test_a_secret_is_found_and_masked(data):
    assert "cr3t" not in str(masked(data))
    assert [value[-4:] for value in secret_values(data)] == ["cr3t"]


@pytest.mark.parametrize(
    "data",
    [
        {"image_source": "oci://host:5000/debian@sha256:abc"},
        {"access_token_endpoint": "https://host:8443/token", "secret_type": "opaque"},
        {"name": "LogicalProc", "value": "Disabled"},
        {"password": None, "has_password": True},
    ],
)
def test_the_rest_stays(data):
    assert (masked(data), list(secret_values(data))) == (data, [])
