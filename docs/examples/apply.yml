---
- name: Provide the shop, and delete what is no longer listed
  converge.openstack.apply:
    name: shop
    prune: true
    resources:
      network: [{name: shop}]
      subnet: [{name: shop, network: shop, cidr: 198.51.100.0/24}]
      volume: [{name: db-data, size: 10, keep: true}]
      port: [{name: vip, network: shop, register: vip}]
      recordset:
        - {zone: example.org, name: shop, type: A, records: {ref: vip.port.all_fixed_ips}}

- name: Delete the whole set, except the volume that was kept out of it
  converge.openstack.apply:
    name: shop
    state: absent
