"""The smallest xlsx and ods files that hold some tabs of cells."""

from xml.sax.saxutils import escape

from pi_app.boards.upload import zipped

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def _relationships(kind, targets):
    links = (f'<Relationship Id="r{at}" Type="{OFFICE}/{kind}" Target="{to}"/>' for at, to in enumerate(targets))
    return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{"".join(links)}</Relationships>'


def xlsx(tabs, extra=""):
    """`extra` is more rows for each tab, as XML."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c t="b"><v>{value:d}</v></c>' if isinstance(value, bool) else f"<c><v>{value}</v></c>"

    def sheet(rows):
        cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        return f'<worksheet xmlns="{MAIN}"><sheetData>{cells}{extra}</sheetData></worksheet>'

    sheets = {f"worksheets/sheet{at}.xml": sheet(rows) for at, rows in enumerate(tabs.values())}
    listed = "".join(f'<sheet name="{name}" sheetId="{at + 1}" r:id="r{at}"/>' for at, name in enumerate(tabs))
    return zipped(
        {
            "_rels/.rels": _relationships("officeDocument", ["xl/workbook.xml"]),
            "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": _relationships("worksheet", sheets),
            **{f"xl/{name}": text for name, text in sheets.items()},
        }
    )


def ods(tabs):
    def cell(value):
        if isinstance(value, bool):
            return f'<table:table-cell office:value-type="boolean" office:boolean-value="{str(value).lower()}"/>'
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    def table(name, rows):
        cells = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{cells}</table:table>'

    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    tables = "".join(map(table, tabs, tabs.values()))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


BOOKINGS = {
    "How to fill this in": [["Ask Sam before changing a name."]],
    "Saturday": [
        ["Bookings, as of Tuesday"],
        [],
        ["Name", "Player ID", "Character name", "Blood", "Apply Quint", "Master Builder?", "Can attune to:", "Diet"],
        ["Sam Hill", 11, "Łukasz Bjørn", "Roman", "Fire and Water", False, "Passion / Purity", "vegan"],
        ["Jo Marsh", 12, "Mago", "Roman", "Earth", True, "", ""],
        ["Al Reed", 13, "Tiye", "Egyptian", "", False, "TBC", ""],
        ["Kim Vale", 14, "Tiye", "Persian", "Apply Water, Apply Air", False, "Patriotism", ""],
    ],
}
