"""Wonder Table. Every module here is internal: docs/reference lists what programs may rely on."""
