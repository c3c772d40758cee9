---
minor_changes:
  - lb_listener - add ``default_pool``, ``tls_versions``, ``tls_ciphers``, ``alpn_protocols``, ``hsts_max_age``,
    ``hsts_include_subdomains``, ``hsts_preload`` and ``value_specs``.
  - lb_pool - add ``members``, the exact set, which is swapped in one request.
  - lb_pool - add ``tls_enabled``, ``tls_container_ref``, ``tls_versions``, ``tls_ciphers`` and ``alpn_protocols``.
  - volume - add ``is_read_only``, as an option and in the result.
  - dns_zone - add ``shared_with`` and ``delete_shares``.
  - recordset - ``@`` and a name with no dot, as a record's target, are completed with the zone.
  - port - for an administrator, the ``mac_address`` of a port that is not bound changes in place.
