"""The headers that keep a browser from running or showing anything but our own."""

from fastapi import Response

_POLICY = (
    "default-src 'none'; style-src 'self'{styles}; script-src 'self'; img-src 'self'{images}; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
SECURITY_HEADERS = {
    b"content-security-policy": _POLICY.format(styles="", images="").encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
}


def allow_styles(page: Response, nonce: str) -> Response:
    """CodeMirror writes a style sheet of its own, with small images in it."""
    policy = _POLICY.format(styles=f" 'nonce-{nonce}'", images=" data:")
    page.headers["content-security-policy"] = policy
    return page
