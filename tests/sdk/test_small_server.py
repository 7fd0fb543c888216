"""The SDK's own HTTP/2 server, called by grpcio."""

import sys

import grpc
import pytest

from arena.protocol.encode import DECIDE_METHOD
from tests.support.servers import free_port

ECHO = """import sys
from arena.sdk.http2 import answer_calls
answer_calls(sys.argv[1], lambda request: request[::-1])
"""


@pytest.mark.parametrize("transport", ["unix", "tcp"])
def test_messages_of_any_size_pass_through_small_windows_and_new_connections(transport, shell):
    address = "unix:s.sock" if transport == "unix" else f"127.0.0.1:{free_port()}"
    shell.start("-c", ECHO, address, program=sys.executable)
    target = address.replace("unix:", f"unix:{shell.folder}/")
    usual = [("grpc.enable_http_proxy", 0), ("grpc.initial_reconnect_backoff_ms", 100)]
    for narrow in ([], [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1000)]):
        with grpc.insecure_channel(target, usual + narrow) as channel:
            for size in (0, 1, 16_379, 16_380, 65_536, 3 * 2**20, *[500] * 300):
                message = bytes(range(251)) * (size // 251) + bytes(size % 251)
                call = channel.unary_unary(DECIDE_METHOD)
                assert call(message, timeout=60, wait_for_ready=True) == message[::-1]
