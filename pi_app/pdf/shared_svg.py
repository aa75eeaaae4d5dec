"""An SVG drawing that a PDF stores once, as vectors, and that any page can show at any size.

fpdf2 has no public way to share a drawing between pages, so this module alone reaches inside it.
"""

from __future__ import annotations

import zlib
from typing import Any
from xml.etree import ElementTree

from fpdf.drawing import ClippingPath, DrawingContext, GraphicsContext
from fpdf.drawing_primitives import Point as Origin
from fpdf.enums import IntersectionRule, PDFResourceType
from fpdf.svg import SVGObject, svg_path_converter
from fpdf.syntax import Name

from pi_app.pdf.document import FONT, Document
from pi_app.pdf.paper import Size

SVG = "{http://www.w3.org/2000/svg}"
# fpdf2 numbers later pictures without regard to forms, and a picture would take a form's place.
FIRST_INDEX = 1000


class SharedSvg:
    """An SVG stored as a form XObject. The last three methods are the interface that fpdf2 expects of one."""

    def __init__(self, pdf: Document, svg: str, size: Size) -> None:
        self._pdf, self._size, catalog = pdf, size, pdf._resource_catalog
        *_, shapes = _SvgParser(svg, pdf).transform_to_rect_viewport(1, *size, ignore_svg_top_attrs=True)
        context, style = DrawingContext(), pdf._current_graphic_style()
        context.add_item(shapes, clone=False)
        self._stream = context.render(catalog, Origin(0, 0), pdf.k, size[1], style)
        self._resources = catalog.scan_stream(self._stream)
        catalog.next_xobject_index = max(catalog.next_xobject_index, FIRST_INDEX)
        self._index = catalog.register_blend_form(self)  # type: ignore[arg-type]
        _, form = catalog.form_xobjects[-1]
        form._contents = zlib.compress(self._stream.encode("latin-1"))
        form.filter, form.length = Name("FlateDecode"), len(form._contents)

    def draw(self, at: tuple[float, float], scale: float = 1) -> None:
        """Draw it on the current page, with its top left corner `at`."""
        pdf = self._pdf
        left, bottom = at[0] * pdf.k, (pdf.h - at[1] - self._size[1] * scale) * pdf.k
        call = f"q 0 g {scale:.6f} 0 0 {scale:.6f} {left:.3f} {bottom:.3f} cm /I{self._index} Do Q"
        pdf._resource_catalog.index_stream_resources(call, pdf.page)
        pdf._set_min_pdf_version("1.4")
        pdf._out(call)

    def render(self, _catalog: object) -> str:
        return self._stream

    def get_bounding_box(self) -> tuple[float, ...]:
        return 0, 0, *(side * self._pdf.k for side in self._size)

    def get_resource_dictionary(self, states: Any, _patterns: Any, _shadings: Any, fonts: Any, *_: Any) -> str:
        def listed(kind: PDFResourceType) -> list[str]:
            return sorted(name for each, name in self._resources if each is kind)

        used_states = "".join(f"/{name} {states[name].id} 0 R" for name in listed(PDFResourceType.EXT_G_STATE))
        used_fonts = "".join(f"/F{name} {fonts[int(name)].id} 0 R" for name in listed(PDFResourceType.FONT))
        return f"<</ExtGState<<{used_states}>>/Font<<{used_fonts}>>>>"


class _SvgParser(SVGObject):
    """fpdf2's SVG parser, changed to clip groups, set text in our font and leave out embedded pictures."""

    def __init__(self, svg: str, pdf: Document) -> None:
        root = ElementTree.fromstring(svg)
        by_id = {f"#{each.get('id')}": each for each in root.iterfind(".//*[@id]")}
        clips = root.findall(f"{SVG}clipPath")
        self._outlines = {f"url(#{clip.get('id')})": by_id[clip[0].attrib["href"]] for clip in clips}
        for element in [*clips, *root.findall(f"{SVG}image")]:
            root.remove(element)
        # A board with no sea routes, say, has an empty path for them, which fpdf2 refuses.
        for empty in root.iterfind(f".//{SVG}path[@d='']"):
            del empty.attrib["d"]
        for words in root.iter(f"{SVG}text"):
            words.text = pdf.normalize_text(words.text or "")
            words.set("font-family", FONT)
        super().__init__(ElementTree.tostring(root, "unicode"))

    def build_group(self, group: ElementTree.Element, *others: Any, **named: Any) -> GraphicsContext:
        built = super().build_group(group, *others, **named)
        if (outline := self._outlines.get(group.get("clip-path", ""))) is not None:
            built.clipping_path = clip = ClippingPath()
            clip.style.intersection_rule = IntersectionRule.coerce(outline.get("clip-rule", "nonzero"))
            svg_path_converter(clip, outline.attrib["d"])
        return built
