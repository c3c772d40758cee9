---
- name: A certificate
  converge.openstack.secret:
    name: shop.crt
    payload: "{{ certificate_pem | default('the certificate') }}"

- name: Its key
  converge.openstack.secret:
    name: shop.key
    payload: "{{ key_pem | default('the key') }}"

- name: A container that a listener can name
  converge.openstack.secret_container:
    name: shop
    type: certificate
    secrets:
      - name: certificate
        secret: shop.crt
      - name: private_key
        secret: shop.key
