---
zone: shop.example.org
contact: hostmaster@example.org
cidr: 192.0.2.0/24
members:
  web-1: 192.0.2.21
  web-2: 192.0.2.22
