"""The demo: simulated devices round a real service, with a page to work them from."""
