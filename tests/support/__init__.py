"""What the tests share: a client for the sandbox's APIs, throw-away projects, and a way to run Ansible."""
