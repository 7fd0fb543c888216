"""Compares the arena's own HTTP/2 with h2 and grpcio: a bot's start, and one call to it."""

import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import grpc
from h2.connection import H2Connection
from h2.events import DataReceived, StreamEnded

from arena.protocol.encode import DECIDE_METHOD
from arena.referee.line import Line
from benchmarks.harness import ratios, spread

ROUNDS, CALLS, REQUEST, REPLY_BYTES = 15, 1000, bytes(4000), 100
_SERVERS = {
    "own": f"""
from arena.sdk.http2 import answer_calls
answer_calls("unix:" + path, lambda _: bytes({REPLY_BYTES}))
""",
    "h2": f"""
import socket, h2.config, h2.connection, h2.events
listener = socket.create_server(path, family=socket.AF_UNIX)
peer = listener.accept()[0]
line = h2.connection.H2Connection(h2.config.H2Configuration(client_side=False))
line.initiate_connection()
while data := peer.recv(65536):
    for event in line.receive_data(data):
        if isinstance(event, h2.events.DataReceived):
            line.acknowledge_received_data(event.flow_controlled_length, event.stream_id)
        elif isinstance(event, h2.events.StreamEnded):
            head = [(":status", "200"), ("content-type", "application/grpc")]
            line.send_headers(event.stream_id, head)
            line.send_data(event.stream_id, bytes(5 + {REPLY_BYTES}))
            line.send_headers(event.stream_id, [("grpc-status", "0")], end_stream=True)
    peer.sendall(line.data_to_send())
""",
    "grpcio": f"""
import concurrent.futures, grpc
decide = {{"Decide": grpc.unary_unary_rpc_method_handler(lambda *_: bytes({REPLY_BYTES}))}}
service = grpc.method_handlers_generic_handler("{DECIDE_METHOD.split("/")[1]}", decide)
server = grpc.server(concurrent.futures.ThreadPoolExecutor(1), [service])
server.add_insecure_port("unix:" + path)
server.start()
server.wait_for_termination()
""",
}


def own_client(path: str) -> Callable[[], object]:
    line = Line(f"unix:{path}")

    def call() -> None:
        line.send(REQUEST)
        while line.reply(1) is None:
            pass

    return call


def h2_client(path: str) -> Callable[[], object]:
    peer, line = socket.socket(socket.AF_UNIX), H2Connection()
    peer.connect(path)
    line.initiate_connection()
    head = {":method": "POST", ":scheme": "http", ":path": DECIDE_METHOD, ":authority": "localhost"}
    head |= {"content-type": "application/grpc", "te": "trailers"}

    def call() -> None:
        stream = line.get_next_available_stream_id()
        line.send_headers(stream, list(head.items()))
        line.send_data(stream, bytes(5) + REQUEST, end_stream=True)
        events: list[Any] = []
        while not any(isinstance(event, StreamEnded) for event in events):
            peer.sendall(line.data_to_send())
            events = line.receive_data(peer.recv(65536))
            for event in events:
                if isinstance(event, DataReceived):
                    line.acknowledge_received_data(len(event.data or b""), stream)

    return call


def grpcio_client(path: str) -> Callable[[], object]:
    """As a future, because the referee watches the bot's clock while it waits."""
    stub: Any = grpc.insecure_channel(f"unix:{path}").unary_unary(DECIDE_METHOD)
    return lambda: stub.future(REQUEST).result()


def measure(name: str, client: Callable[[str], Callable[[], object]]) -> tuple[float, float]:
    """Milliseconds until the server listens, and for one call."""
    with tempfile.TemporaryDirectory() as folder:
        path, began = Path(folder, "bot.sock"), time.perf_counter()
        script = f"import arena.sdk\npath = {str(path)!r}\n{_SERVERS[name]}"
        with subprocess.Popen([sys.executable, "-c", script]) as server:
            try:
                while not path.exists() and server.poll() is None:
                    time.sleep(0.001)
                start = time.perf_counter() - began
                time.sleep(0.05)
                call = client(str(path))
                call()
                began = time.perf_counter()
                for _ in range(CALLS):
                    call()
                return 1000 * start, 1000 * (time.perf_counter() - began) / CALLS
            finally:
                server.kill()


def main() -> None:
    clients = {"own": own_client, "h2": h2_client, "grpcio": grpcio_client}
    rounds = [{name: measure(name, clients[name]) for name in clients} for _ in range(ROUNDS)]
    for place, what in enumerate(("start", "call")):
        times = {name: [each[name][place] for each in rounds] for name in clients}
        found = {"own, ms": spread(times["own"], ".3f")}
        for peer in ("h2", "grpcio"):
            found[f"{peer}, times as long"] = spread(ratios(times[peer], times["own"]), ".1f")
        print(what, json.dumps(found))


if __name__ == "__main__":
    main()
