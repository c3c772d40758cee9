---
- name: Provide a type
  converge.openstack.volume_type:
    cloud: admin
    name: encrypted
    is_public: false

- name: Encrypt its volumes
  converge.openstack.volume_type_encryption:
    cloud: admin
    volume_type: encrypted
    encryption_provider: luks
    encryption_cipher: aes-xts-plain64
    encryption_key_size: 256

- name: Remove the type
  converge.openstack.volume_type:
    cloud: admin
    name: encrypted
    state: absent
