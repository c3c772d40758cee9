---
zone: app.example.org
key: app
web: [app-web-1, app-web-2]
