---
# A site in one task: its files in Swift, its certificate in Barbican, a load balancer, and a back end from Heat.
#
# To get a certificate, and later a new one, which the next run switches to:
#   openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=site.example.org -out /tmp/site.crt -keyout /tmp/site.key
# To run it:   ansible-playbook examples/site/site.yml -e certificate=/tmp/site.crt -e private_key=/tmp/site.key
# To remove it, add: -e state=absent
- name: Provide the site
  hosts: localhost
  gather_facts: false
  vars:
    zone: site.example.org
    state: present
  tasks:
    - name: Everything
      converge.openstack.apply:
        name: site
        state: "{{ state }}"
        prune: true
        allow_data_loss: "{{ ['object_container', 'secret', 'stack', 'dns_zone'] if state == 'absent' else [] }}"
        resources:
          object_container:
            - {name: site, read_ACL: ".r:*", metadata: {Web-Index: index.html}}
          object_sync:
            - {container: site, src: "{{ playbook_dir }}/public", delete: true}

          secret:
            - {name: site.crt, payload_file: "{{ certificate }}", secret_type: certificate, allow_replace: true}
            - {name: site.key, payload_file: "{{ private_key }}", secret_type: private, allow_replace: true}
          secret_container:
            - name: site
              type: certificate
              secrets: [{name: certificate, secret: site.crt}, {name: private_key, secret: site.key}]
              allow_replace: true

          network: [{name: site}]
          subnet: [{name: site, network: site, cidr: 198.51.100.0/24, register: subnet}]
          loadbalancer: [{name: site, vip_subnet: site}]
          lb_listener:
            - {name: site, load_balancer: site, protocol: TERMINATED_HTTPS, protocol_port: 443,
               default_tls_container_ref: site}

          stack:
            - name: site-backend
              template: "{{ playbook_dir }}/backend.yaml"
              parameters: {network: {ref: subnet.subnet.network_id}}
              register: backend
          dns_zone: [{name: "{{ zone }}", email: hostmaster@example.org}]
          recordset:
            - {zone: "{{ zone }}", name: backend, type: A, records: [{ref: backend.stack.output_values.address}]}
