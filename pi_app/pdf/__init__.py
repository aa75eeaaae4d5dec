"""The toolkit for PDFs: paper, fonts and the process that makes them. It knows no feature."""
