"""Wonder Table. Every module here is internal: docs/api.md lists what programs may rely on."""
