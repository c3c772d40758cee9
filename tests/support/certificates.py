"""Certificates that Octavia takes."""

import trustme
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.serialization import pkcs12


def certificate_and_key():
    """Both in PEM."""
    issued = trustme.CA().issue_cert("site.example.org", common_name="site.example.org", key_type=trustme.KeyType.RSA)
    return issued.cert_chain_pems[0].bytes(), issued.private_key_pem.bytes()


def bundle():
    """In PKCS#12."""
    certificate, key = certificate_and_key()
    parts = serialization.load_pem_private_key(key, None), x509.load_pem_x509_certificate(certificate)
    return pkcs12.serialize_key_and_certificates(b"site", *parts, None, serialization.NoEncryption())
