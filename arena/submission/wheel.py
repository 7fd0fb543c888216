"""The running arena as a wheel of pure Python, so that participants get the server's version."""

import io
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

from arena import __version__
from arena.submission.archive import files_in
from arena.submission.bundled import PROTO, STARTER_KITS

WHEEL_NAME = f"uno_arena-{__version__}-py3-none-any.whl"
_INFO = f"uno_arena-{__version__}.dist-info"
_TAGS = "Wheel-Version: 1.0\nGenerator: uno-arena\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_LEFT_OUT = {"__pycache__", "built", "_bundled", "node_modules"}
# A checkout may hold anything beside its source, and anyone can fetch the wheel.
_KINDS = ".py .pyi .typed .html .css .js .svg .proto .toml .json .npz .cc .h"


@cache
def wheel() -> bytes:
    installed, packed, record = distribution("uno-arena"), io.BytesIO(), ""
    copied = ("METADATA", "entry_points.txt", "licenses/LICENSE")
    info = {name: installed.read_text(name) or "" for name in copied}
    files = dict(_sources())
    files |= {f"{_INFO}/{name}": text.encode() for name, text in (info | {"WHEEL": _TAGS}).items()}
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
            digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
            record += f"{name},sha256={digest},{len(content)}\n"
        archive.writestr(f"{_INFO}/RECORD", f"{record}{_INFO}/RECORD,,\n")
    return packed.getvalue()


def _sources() -> Iterator[tuple[str, bytes]]:
    top = Path(__file__).resolve().parents[2]
    folders = {"arena": top / "arena", "worker": top / "worker", "arena/_bundled/proto": PROTO}
    for place, folder in (folders | {"arena/_bundled/bots": STARTER_KITS.parent}).items():
        for path in files_in(folder):
            parts = path.relative_to(folder).parts
            is_source = path.suffix in _KINDS.split() or path.name == "Makefile"
            if is_source and _LEFT_OUT.isdisjoint(parts) and not path.name.startswith("."):
                yield "/".join([place, *parts]), path.read_bytes()
