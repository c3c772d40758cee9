---
- name: Trust a provider
  converge.openstack.federation_idp:
    cloud: admin
    name: partner
    domain: Default

- name: Map its users
  converge.openstack.federation_mapping:
    cloud: admin
    name: partner
    rules:
      - remote:
          - type: OIDC-sub
        local:
          - user:
              name: "{0}"

- name: Let them log in with OpenID Connect
  converge.openstack.keystone_federation_protocol:
    cloud: admin
    name: openid
    idp: partner
    mapping: partner
