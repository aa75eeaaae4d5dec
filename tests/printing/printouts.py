"""What a volunteer does with the PDFs: print, trim, glue, punch and stick. Then a camera looks at the result."""

import io
import subprocess
from random import Random

import cv2
import numpy as np
from pypdf import PdfReader

from pi_app.boards.drawing import view_box
from pi_app.pdf.paper import PAPERS
from pi_app.printing.geometry import mm_per_pixel, sticker_size
from pi_app.printing.stickers import centres

PX = 3
"""Pixels to the mm."""
FRAME = (1920, 1080)


def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def printed(pdf, px=PX, first=1):
    """Each page as poppler prints it."""
    command = ["pdftoppm", "-r", str(25.4 * px), "-f", str(first), "-"]
    stream = io.BytesIO(subprocess.run(command, input=pdf, capture_output=True, check=True).stdout)
    pages = []
    while stream.readline():
        (width, height), _ = map(int, stream.readline().split()), stream.readline()
        pages.append(
            np.frombuffer(stream.read(width * height * 3), np.uint8).reshape(height, width, 3)[..., ::-1].copy()
        )
    return pages


def glued(sheets):
    """Join tiles by their printed marks alone: the two in the top margin, and the two in the left."""
    rows, row = [], []
    for sheet in sheets:
        dark = sheet.min(axis=2) < 235
        across = np.flatnonzero(dark[7 * PX : 7 * PX + 2].any(axis=0))
        down = np.flatnonzero(dark[:, 7 * PX : 7 * PX + 2].any(axis=1))
        row.append(sheet[down[0] : down[-1], across[0] : across[-1]])
        if sheet[down[0] + 20 * PX : down[-1] - 20 * PX, across[-1] + 2 * PX].min() == 255:
            rows.append(np.hstack(row))
            row = []
    return np.vstack(rows)


def punched(board, pdf, paper="a4"):
    """One sticker from each sheet, by concept, with None for the black one."""
    size = sticker_size(board)
    *_, (x, y) = centres(size, PAPERS[paper])
    side = round(size * PX)
    cuts = (cv2.getRectSubPix(sheet, (side, side), (x * PX - 0.5, y * PX - 0.5)) for sheet in printed(pdf))
    return dict(zip([*board.concepts, None], cuts, strict=True))


def spot(board, city, sheet):
    """Where a city is on a printed map, which lies in the middle of its sheet."""
    left, top, width, height = view_box(board)
    scale, at = mm_per_pixel(board) * PX, board.cities[city]
    return sheet.shape[1] / 2 + (at.x - left - width / 2) * scale, sheet.shape[0] / 2 + (
        at.y - top - height / 2
    ) * scale


def played_on(board, sheet, stickers, seed):
    """Stick each kind on in turn, askew and up to 2 mm out, on two cities in three. Gives the map and the truth."""
    hand, sheet, truth = Random(seed), sheet.copy(), dict.fromkeys(board.cities)
    kinds = list(stickers)
    for index, city in enumerate(hand.sample(list(board.cities), len(board.cities) * 2 // 3)):
        truth[city] = kind = kinds[index % len(kinds)]
        side = len(stickers[kind])
        middle = (side - 1) / 2
        turn = cv2.getRotationMatrix2D((middle, middle), hand.uniform(0, 360), 1)
        sticker = cv2.warpAffine(stickers[kind], turn, (side, side), borderMode=cv2.BORDER_REPLICATE)
        x, y = (round(each + hand.uniform(-1.4, 1.4) * PX - side / 2) for each in spot(board, city, sheet))
        disc = np.hypot(*(np.indices((side, side)) - middle)) <= side / 2
        sheet[y : y + side, x : x + side][disc] = sticker[disc]
    return sheet, truth


def photographed(sheet, seed):
    """A 1080p frame from a little to one side, in warm light that falls off across the table, soft and noisy."""
    luck = np.random.default_rng(seed)
    scale = 0.9 * min(FRAME[0] / sheet.shape[1], FRAME[1] / sheet.shape[0])
    small = cv2.resize(sheet, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.float32(small.shape[1::-1])
    seen = corners + (np.array(FRAME) - small.shape[1::-1]) / 2 + luck.uniform(-40, 40, (4, 2))
    view = cv2.getPerspectiveTransform(corners, np.float32(seen))
    frame = cv2.GaussianBlur(cv2.warpPerspective(small, view, FRAME, borderValue=(38, 58, 84)), (0, 0), 0.8)
    light = np.linspace(0.75, 1, FRAME[0])[:, None] * (0.8, 0.9, 0.97)
    return np.clip(frame * light + luck.normal(0, 3, frame.shape), 0, 255).astype(np.uint8)
