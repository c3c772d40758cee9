---
- name: Provide a subnet
  converge.openstack.subnet:
    name: databases
    network: app-net
    cidr: 198.51.100.0/24
    dns_nameservers: [198.51.100.53, 198.51.100.54]
    allocation_pools:
      - start: 198.51.100.100
        end: 198.51.100.200
