"""Paper sizes in mm. They are kept out of `document` so that using one does not import fpdf."""

Size = tuple[float, float]

PAPERS: dict[str, Size] = {"a4": (210, 297), "letter": (215.9, 279.4), "a0": (841, 1189)}
POSTER = "a0"
# Home printers cannot reach the last 6 mm or so of a sheet.
PRINTER_MARGIN = 10
