"""Each module here joins one optional part to the service, with `attach(service)`."""
