"""The toolkit beneath every feature's routes and pages. It knows no feature, and needs no table."""
