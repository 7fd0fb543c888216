"""Opens a channel to a server from any network, and says in plain words why one failed."""

import os
import socket
import ssl
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import grpc

from arena.errors import InputError

_OPTIONS = {
    "grpc.max_receive_message_length": 64 * 2**20,
    "grpc.max_reconnect_backoff_ms": 2000,
    "grpc.min_reconnect_backoff_ms": 10_000,  # which is also the time allowed to connect
    # A server that has frozen is given up within half a minute.
    "grpc.keepalive_time_ms": 10_000,
    "grpc.keepalive_timeout_ms": 20_000,
    "grpc.http2.ping_timeout_ms": 20_000,
    "grpc.http2.max_pings_without_data": 0,
}


def open_channel(address: str, tls: bool, authority: bytes | None) -> grpc.Channel:
    options = [*_OPTIONS.items(), ("grpc.enable_http_proxy", int(not _is_this_machine(address)))]
    if not tls:
        return grpc.insecure_channel(address, options)
    if not authority and (file := os.environ.get("SSL_CERT_FILE")):
        try:
            authority = Path(file).read_bytes()
        except OSError as error:
            raise InputError(f"cannot read SSL_CERT_FILE, {file}: {error.strerror}") from None
    return grpc.secure_channel(address, grpc.ssl_channel_credentials(authority), options)


def why_unreachable(address: str, tls: bool, details: str) -> str:
    reason = details.rpartition("last error: ")[2]
    said = reason.lower()
    if "timeout" in said or "timed out" in said:
        return "it does not answer"
    if tls and "wrong_version_number" in said:
        return "it does not use TLS; leave out --tls"
    if tls and "certificate_verify_failed" in said:
        return "its certificate is not trusted here; give --tls-ca FILE, or set SSL_CERT_FILE"
    if not tls and _speaks_tls(address):
        return "it uses TLS; add --tls"
    if "http1.x" in said:
        return 'that is the site\'s port; its "Get started" page names the one for commands'
    return reason


def _host_and_port(address: str) -> tuple[str, str]:
    host, _, port = address.rpartition(":")
    return host.strip("[]").lower(), port


def _is_this_machine(address: str) -> bool:
    host = _host_and_port(address)[0]
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def _speaks_tls(address: str) -> bool:
    """A handshake and no more, so whose certificate it is does not matter."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.set_alpn_protocols(["h2"])
    host, port = _host_and_port(address)
    with (
        suppress(OSError, ValueError, OverflowError),
        socket.create_connection((host, int(port)), 2) as plain,
        context.wrap_socket(plain, server_hostname=host),
    ):
        return True
    return False
