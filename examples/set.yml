---
# A whole environment in one task. To shrink it by one server: -e '{"web": ["blog-1"]}'
- name: Provide the blog
  hosts: localhost
  gather_facts: false
  vars:
    zone: blog.example.org
    web: [blog-1, blog-2]
    key: blog
    machine: {flavor: tiny, key_name: "{{ key }}", auto_ip: false}
    # For each web server, the entries that come and go with it.
    for_each_web_server: >-
      {%- set all = {"server": [], "floating_ip": [], "lb_member": [], "recordset": []} -%}
      {%- for name in web -%}
        {%- set id = name | replace("-", "_") -%}
        {%- set _ = all.server.append(machine | combine(
              {"name": name, "image": "blog", "network": "blog", "server_group": "blog", "register": id})) -%}
        {%- set _ = all.floating_ip.append({"server": name, "network": "public", "register": id ~ "_ip"}) -%}
        {%- set _ = all.lb_member.append({"name": name, "pool": "blog", "protocol_port": 8080,
              "address": {"ref": id ~ ".server.addresses.blog[0].addr"}}) -%}
        {%- set _ = all.recordset.append({"zone": zone, "name": name, "type": "A",
              "records": [{"ref": id ~ "_ip.floating_ip.floating_ip_address"}]}) -%}
      {%- endfor -%}
      {{ all }}
    database:
      - name: blog-db
        boot_volume: blog-db-root
        nics: [{port-name: blog-db}]
  tasks:
    - name: Everything
      converge.openstack.apply:
        name: blog
        prune: true
        allow_data_loss: [server]
        resources:
          network: [{name: blog}]
          subnet: [{name: blog, network: blog, cidr: 198.51.100.0/24}]
          router: [{name: blog, network: public, interfaces: [blog]}]
          keypair:
            - name: "{{ key }}"
              public_key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB
          server_group: [{name: blog, policy: soft-anti-affinity}]
          # The sandbox boots anything, so this file stands in for a disk.
          image: [{name: blog, filename: "{{ playbook_dir }}/../LICENSE", disk_format: raw}]
          port: [{name: blog-db, network: blog}]
          volume:
            - {name: blog-db-root, size: 1, image: blog}
            - {name: blog-db-data, size: 10}
          server: "{{ for_each_web_server.server + database | map('combine', machine) | list }}"
          server_volume: [{server: blog-db, volume: blog-db-data}]
          floating_ip: "{{ for_each_web_server.floating_ip }}"
          loadbalancer: [{name: blog, vip_subnet: blog}]
          lb_listener: [{name: blog, load_balancer: blog, protocol_port: 80}]
          lb_pool: [{name: blog, listener: blog}]
          lb_member: "{{ for_each_web_server.lb_member }}"
          dns_zone: [{name: "{{ zone }}", email: hostmaster@example.org}]
          recordset: "{{ for_each_web_server.recordset }}"
