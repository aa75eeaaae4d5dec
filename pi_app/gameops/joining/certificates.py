"""The certificates of the console's own broker, made with the openssl program.

Tables trust an authority that never changes. It signs a new certificate for the broker at each start, so a computer
whose addresses have changed keeps the tables that can still reach it.
"""

from __future__ import annotations

import ipaddress
import ssl
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from pi_app.base.errors import Problem
from pi_app.base.files import write_durably

AUTHORITY, BROKER = "authority", "broker"
# A Pi that has not yet learnt the time would refuse a certificate that seemed to come from the future.
VALIDITY = ("-startdate", "20200101000000Z", "-days", "3650")
CONFIG = """
[req]
distinguished_name = names
[ca]
default_ca = own
[own]
database = index
new_certs_dir = .
serial = serial
default_md = sha256
policy = names
[names]
commonName = supplied
[authority]
basicConstraints = critical, CA:true, pathlen:0
keyUsage = critical, keyCertSign
subjectKeyIdentifier = hash
[broker]
subjectAltName = {names}
basicConstraints = critical, CA:false
keyUsage = critical, digitalSignature
extendedKeyUsage = serverAuth
subjectKeyIdentifier = hash
authorityKeyIdentifier = keyid
"""


def certify(folder: Path, hosts: Sequence[str]) -> bytes:
    """Write broker.crt and broker.key for these names and addresses, and return the authority's certificate in DER."""
    authority, names = folder.resolve() / AUTHORITY, ", ".join(map(_alternative_name, hosts))
    certificate, key = authority.with_suffix(".crt"), authority.with_suffix(".key")
    if not certificate.exists():
        _make(folder, AUTHORITY, names, "-selfsign", "-keyfile", "key")
    _make(folder, BROKER, names, "-cert", str(certificate), "-keyfile", str(key))
    return ssl.PEM_cert_to_DER_cert(certificate.read_text())


def run_tool(*command: str, folder: Path) -> None:
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True, timeout=30)
    except FileNotFoundError as error:
        raise Problem(f"{command[0]} is missing. Install the packages openssl and mosquitto.") from error
    except subprocess.SubprocessError as error:
        raise Problem(f"{command[0]} failed: {getattr(error, 'stderr', None) or error}") from error


def _make(folder: Path, name: str, alternative_names: str, *signer: str) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        work = Path(scratch)
        (work / "index").touch()
        (work / "config").write_text(CONFIG.format(names=alternative_names))
        request = "req -config config -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out request"
        run_tool("openssl", *request.split(), "-subj", f"/CN=Wonder Table {name}", folder=work)
        signing = f"ca -config config -batch -notext -create_serial -extensions {name} -in request -out crt"
        run_tool("openssl", *signing.split(), *VALIDITY, *signer, folder=work)
        # The certificate goes last, since it is the sign that both are there.
        for kind in ("key", "crt"):
            write_durably(folder / f"{name}.{kind}", (work / kind).read_bytes())


def _alternative_name(host: str) -> str:
    try:
        return f"IP:{ipaddress.ip_address(host)}"
    except ValueError:
        return f"DNS:{host}"
