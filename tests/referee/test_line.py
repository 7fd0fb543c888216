"""The referee's gRPC client, against grpcio's server and against servers that misbehave."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import grpc
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.protocol import frames
from arena.protocol.frames import frame
from arena.referee.line import CallError, Line


def call(line, request):
    line.send(request)
    while (reply := line.reply(30)) is None:
        pass
    return reply


@contextmanager
def grpcio_server(answer, *options):
    methods = {"Decide": grpc.unary_unary_rpc_method_handler(answer)}
    handler = grpc.method_handlers_generic_handler("arena.v1.PlayerService", methods)
    server = grpc.server(ThreadPoolExecutor(1), [handler], options=options)
    with closing(Line(f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}")) as line:
        server.start()
        yield line
    server.stop(0)


@contextmanager
def server_that_sends(*on_each_connection):
    def serve():
        for number, data in enumerate(on_each_connection, 1):
            with suppress(OSError), listener.accept()[0] as peer:
                if number == len(on_each_connection):
                    listener.close()
                peer.recv(9999)
                peer.sendall(data)
                peer.shutdown(socket.SHUT_WR)
                while peer.recv(9999):
                    pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        threading.Thread(target=serve, daemon=True).start()
        with closing(Line(address)) as line:
            yield line


@pytest.mark.parametrize(
    "options",
    [
        [],
        [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1000)],
        [("grpc.http2.hpack_table_size.decoder", 0), ("grpc.default_compression_algorithm", 2)],
    ],
)
def test_messages_of_any_size_go_both_ways(options):
    with grpcio_server(lambda request, _: request[: 2**20][::-1], *options) as line:
        for size in (0, 1, 16_379, 16_380, 65_536, 3 * 2**20, *[500] * 200):
            message = bytes(range(251)) * (size // 251) + bytes(size % 251)
            assert call(line, message) == message[: 2**20][::-1]


def test_a_server_that_retires_its_connections_hears_each_call_once():
    heard = []

    def answer(request, context):
        heard.append((request, context.peer()))
        return request

    with grpcio_server(answer, ("grpc.max_connection_age_ms", 30)) as line:
        for number in range(150):
            assert call(line, b"%d" % number) == b"%d" % number
            time.sleep(0.003)
    assert (len(heard), len({peer for _, peer in heard}) > 2) == (150, True)


def test_a_status_and_a_reply_past_the_limit_are_told():
    def answer(request, context):
        return bytes(2**20 + 1) if request else context.abort(grpc.StatusCode.ABORTED, "tö 100%")

    with grpcio_server(answer) as line:
        for request, told in ((b"", "ABORTED tö 100%"), (b"x", "RESOURCE_EXHAUSTED its reply")):
            with pytest.raises(CallError) as caught:
                call(line, request)
            assert f"{caught.value.status} {caught.value.details}".startswith(told)


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not speak gRPC"),
        (b"", "closed the connection"),
        (frame(frames.HEADERS, 5, 1, b"\x88"), "no gRPC status"),
        (frame(frames.HEADERS, 5, 1, b"\xff\xff\x7f"), "cannot be read"),
        (frame(frames.CONTINUATION, 0, 1, bytes(9000)) * 30, "much more than an answer"),
        (frame(frames.RESET, 0, 1, (11).to_bytes(4)), "reset the call (ENHANCE_YOUR_CALM)"),
        (frame(frames.GO_AWAY, 0, 0, b"\0\0\0\1\0\0\0\2no memory"), "(INTERNAL_ERROR: no memory)"),
    ],
    ids=range(7),
)
def test_what_is_no_answer_is_named(data, saying):
    with server_that_sends(data) as line, pytest.raises(CallError) as caught:
        call(line, b"")
    assert saying in caught.value.details


@pytest.mark.parametrize("refusals", [1, 2])
def test_a_refused_stream_is_sent_once_more(refusals):
    refusal = frame(frames.RESET, 0, 1, (7).to_bytes(4))
    answer = frame(frames.DATA, 0, 1, b"\0\0\0\0\2ok") + frame(
        frames.HEADERS, 5, 1, frames.OK_TRAILERS
    )
    with server_that_sends(*[refusal] * refusals, answer) as line:
        if refusals == 1:
            assert call(line, b"") == b"ok"
        else:
            with pytest.raises(CallError, match="REFUSED_STREAM"):
                call(line, b"")


any_frame = st.builds(
    frame, st.integers(0, 10), st.integers(0, 63), st.integers(0, 3), st.binary(max_size=12)
)


@given(st.lists(any_frame, max_size=8))
def test_no_frames_do_worse_than_fail_the_call(sent):
    with server_that_sends(b"".join(sent)) as line, pytest.raises(CallError):
        call(line, b"")
