"""One file for each service. `settings` gives its configuration, and `start` its API, with the workers running."""
