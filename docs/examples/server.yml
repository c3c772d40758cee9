---
- name: Provide a server
  converge.openstack.server:
    name: web-1
    flavor: tiny
    image: debian-12
    network: app-net
    auto_ip: false
    metadata: {role: web}
    userdata: |
      #cloud-config
      packages: [nginx]
  register: web

- name: Give it another flavor, which restarts it
  converge.openstack.server:
    name: web-1
    flavor: small
    allow_restart: true

- name: Provide a stopped one that boots from a new volume and has a fixed address
  converge.openstack.server:
    name: db-1
    flavor: tiny
    image: debian-12
    boot_from_volume: true
    volume_size: 1
    nics:
      - {network: app-net, fixed_ip: 192.0.2.77}
    auto_ip: false
    power_state: stopped

- name: Delete the first, and release its floating IPs
  converge.openstack.server:
    name: web-1
    state: absent
    delete_ips: true
