"""Serves a bot class as the Player service."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from arena.sdk import parameters
from arena.sdk.bot import Bot
from arena.sdk.dispatch import Dispatcher

_DEBUG_ADDRESS = "127.0.0.1:50061"
_loading: list[list[type[Bot]]] = []


@contextmanager
def only_loading() -> Iterator[list[type[Bot]]]:
    """Meanwhile `serve` notes its class and returns, since many scripts call it unguarded."""
    _loading.append([])
    try:
        yield _loading[-1]
    finally:
        _loading.pop()


def serve(bot_class: type[Bot]) -> None:
    """Answer the arena's calls until the process is ended."""
    if _loading:
        _loading[-1].append(bot_class)
        return
    if os.environ.get(parameters.LISTING):
        import json

        print(f"\n{parameters.LISTING}", json.dumps(parameters.declared))
        return
    dispatcher = Dispatcher(bot_class)
    given = os.environ.get("ARENA_PLAYER_ADDRESS")
    # A batch holds thousands of short-lived objects, which would set the collector off each call.
    gc.freeze()
    gc.set_threshold(20_000)
    if given and os.environ.get("ARENA_PLAYER_CALLER") == "referee":
        from arena.sdk.http2 import answer_calls

        answer_calls(given, dispatcher.answer)
    else:
        _serve_anyone(bot_class, given)


def _serve_anyone(bot_class: type[Bot], given: str | None) -> None:
    from concurrent.futures import ThreadPoolExecutor

    import grpc

    dispatcher = Dispatcher(bot_class)

    def decide(request: bytes, _: grpc.ServicerContext) -> bytes:
        nonlocal dispatcher
        if not request:  # the arena's greeting: under a debugger, it opens each new match or leg
            dispatcher = Dispatcher(bot_class)
        return dispatcher.answer(request)

    methods: dict[str, Any] = {"Decide": grpc.unary_unary_rpc_method_handler(decide)}
    handler = grpc.method_handlers_generic_handler("arena.v1.PlayerService", methods)
    server = grpc.server(ThreadPoolExecutor(1), [handler], options=[("grpc.so_reuseport", 0)])
    try:
        server.add_insecure_port(given or _DEBUG_ADDRESS)
    except RuntimeError:
        sys.exit(f"cannot listen on {given or _DEBUG_ADDRESS}; set another ARENA_PLAYER_ADDRESS")
    server.start()
    if not given:
        print(f"Waiting for: arena match --attach {_DEBUG_ADDRESS} random", file=sys.stderr)
    try:
        server.wait_for_termination()
    except KeyboardInterrupt:
        server.stop(0)
