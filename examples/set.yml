---
# A whole environment in one task. To shrink it by one server: -e '{"web": ["blog-1"]}'
- name: Provide the blog
  hosts: localhost
  gather_facts: false
  vars:
    zone: blog.example.org
    web: [blog-1, blog-2]
    key: blog
    # The entries that come and go with each web server. A ref means the `register` of its own server.
    web_server:
      server:
        - {name: "{{ item }}", flavor: tiny, image: blog, network: blog, server_group: blog, key_name: "{{ key }}",
           auto_ip: false, register: web}
      floating_ip: [{server: "{{ item }}", network: public, register: ip}]
      lb_member: [{name: "{{ item }}", pool: blog, protocol_port: 8080, address: {ref: "web.server.addresses.blog[0].addr"}}]
      recordset: [{zone: "{{ zone }}", name: "{{ item }}", type: A, records: [{ref: ip.floating_ip.floating_ip_address}]}]
  tasks:
    - name: Everything
      converge.openstack.apply:
        name: blog
        prune: true
        allow_data_loss: [server]
        resources:
          - network: [{name: blog}]
            subnet: [{name: blog, network: blog, cidr: 198.51.100.0/24}]
            router: [{name: blog, network: public, interfaces: [blog]}]
            keypair:
              - name: "{{ key }}"
                public_key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB
            server_group: [{name: blog, policy: soft-anti-affinity}]
            # The sandbox boots anything, so this file stands in for a disk.
            image: [{name: blog, filename: "{{ playbook_dir }}/../LICENSE", disk_format: raw}]
            loadbalancer: [{name: blog, vip_subnet: blog}]
            lb_listener: [{name: blog, load_balancer: blog, protocol_port: 80}]
            lb_pool: [{name: blog, listener: blog}]
            dns_zone: [{name: "{{ zone }}", email: hostmaster@example.org}]
          - port: [{name: blog-db, network: blog}]
            volume:
              - {name: blog-db-root, size: 1, image: blog}
              - {name: blog-db-data, size: 10}
            server:
              - {name: blog-db, flavor: tiny, boot_volume: blog-db-root, nics: [{port: blog-db}], key_name: "{{ key }}",
                 auto_ip: false}
            server_volume: [{server: blog-db, volume: blog-db-data}]
          - "{{ query('converge.openstack.each', 'web_server', items=web) }}"
