"""A link as a QR code."""

import segno
from markupsafe import Markup


def qr_code(link: str) -> Markup:
    """Dark on white, whatever the page's colours, since some cameras read no other."""
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="A QR code"))
