"""A small board's files, for tests to change and spoil."""

import io
import json

from PIL import Image
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

SMALL = {
    "board.toml": 'name = "Café map"\nwidth = 1600\nheight = 1200\nsticker_diameter = 31.5\n',
    "cities.csv": (
        "name,magisterium,quintessence,x,y,aliases,claimable\n"
        "Thugga,Carthage,Air,1345.5,1085,,no\n"
        "Cádiz,Hellas Phoenicia,Fire,258.25,880,Gades,yes\n"
        "Rome,Rome,Air,775,180,,no\n"
    ),
    "routes.csv": "from,to,kind\nThugga,Cádiz,land\nRome,Thugga,sea\n",
    "wonders.csv": "name,city,sign\nRome,Rome,Gemini\nAtlantis,,Cancer\n",
    "links.csv": "from,to\nRome,Atlantis\n",
    "roster.csv": "name,nation,concepts\nZoë,Greece,Passion\nGeo,Carthage,Liminality\n",
}
PAINTED = SMALL | {"board.toml": 'name = "Painted"\npicture = "map.jpg"\nsticker_diameter = 30\n'}


def as_bytes(files):
    return {name: data.encode() if isinstance(data, str) else data for name, data in files.items() if data is not None}


def form_of(files, **options):
    """The body and headers of an upload."""
    uploads = [FileStorage(io.BytesIO(data), name) for name, data in as_bytes(files).items()]
    boundary, form = encode_multipart({"files": uploads} | ({"options": json.dumps(options)} if options else {}))
    return form, {"Content-Type": f"multipart/form-data; boundary={boundary}"}


def offer(served, files, **options):
    form, headers = form_of(files, **options)
    return served.post("/ref/board/offer", form, **headers)


def saved(folder, files):
    """A file whose contents are None is left out."""
    folder.mkdir(exist_ok=True)
    for name, data in as_bytes(files).items():
        (folder / name).write_bytes(data)
    return folder


def photo(size=(1600, 1200), colour="#406080", *, turned=False):
    """`turned` stores it on its side, as a phone does, with the EXIF tag that says so."""
    exif = Image.Exif()
    exif[0x0112] = 6 if turned else 1
    Image.new("RGB", size[::-1] if turned else size, colour).save(data := io.BytesIO(), "JPEG", exif=exif)
    return data.getvalue()
