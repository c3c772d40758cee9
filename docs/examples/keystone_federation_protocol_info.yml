---
- name: List a provider's protocols
  converge.openstack.keystone_federation_protocol_info:
    cloud: admin
    idp: partner
  register: found
