"""Puts the servicer on a port, with tokens, status codes, health and reflection."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from hmac import compare_digest
from typing import Any, NamedTuple

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from arena.api.servicer import Servicer
from arena.api.status import EXPLAINED, OWNER_KEY, SERVICE, status_of
from arena.errors import (
    ArenaError,
    DeniedError,
    InputError,
    RateLimitedError,
    UnavailableError,
    for_strangers,
)
from arena.protocol.plain import to_message
from arena.protocol.v1 import arena_pb2
from arena.service.context import Arena, Caller
from arena.service.people import accounts
from arena.service.scope import Call

# Each waiting call holds a thread, so the long ones are capped to leave threads for the rest.
_THREADS = 1400
_LONG_CALLS_AT_ONCE = 1000
_OPTIONS = [
    ("grpc.so_reuseport", 0),  # or a second server would quietly share the port
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),  # clients ping while they wait
]
_log = logging.getLogger(__name__)


class Owner(NamedTuple):
    """Of an embedded arena: only calls with the key are taken, and need no token."""

    key: str
    caller: Caller


class _Method:
    def __init__(
        self,
        descriptor: Any,
        arena: Arena,
        owner: Owner | None,
        for_long_calls: threading.Semaphore,
    ) -> None:
        self._descriptor, self._arena, self._owner = descriptor, arena, owner
        self._response = getattr(arena_pb2, descriptor.output_type.name)
        self._last: tuple[object, Any] = None, None
        streams = descriptor.client_streaming or descriptor.server_streaming
        self._room = for_long_calls if streams else threading.Semaphore(_THREADS)

    def handler(self) -> Any:
        descriptor = self._descriptor
        codecs = (
            getattr(arena_pb2, descriptor.input_type.name).FromString,
            self._response.SerializeToString,
        )
        if descriptor.server_streaming:
            return grpc.unary_stream_rpc_method_handler(self._many, *codecs)
        if descriptor.client_streaming:
            return grpc.stream_unary_rpc_method_handler(self._one, *codecs)
        return grpc.unary_unary_rpc_method_handler(self._one, *codecs)

    def _one(self, request: Any, context: grpc.ServicerContext) -> Any:
        with self._serving(request, context) as method:
            return to_message(self._response, method(request))

    def _many(self, request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
        with self._serving(request, context) as method:
            for view in method(request):
                # Hundreds of watchers are handed the very same view, one after another.
                last_view, message = self._last
                if view != last_view:
                    self._last = _, message = view, to_message(self._response, view)
                yield message

    def _caller(self, metadata: dict[str, str]) -> Caller:
        owner, key = self._owner, metadata.get(OWNER_KEY, "")
        if owner and not compare_digest(key.encode(), owner.key.encode()):
            raise DeniedError("this port belongs to one command")
        token = metadata.get("authorization", "").strip().rpartition(" ")[2]
        return accounts.identify(self._arena, token) if token or not owner else owner.caller

    @contextmanager
    def _serving(self, request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
        admitted = self._room.acquire(blocking=False)
        try:
            if not admitted:
                raise RateLimitedError(
                    "the server has too many of these calls open; try again soon"
                )
            caller = self._caller({k: str(v) for k, v in context.invocation_metadata()})
            call = Call(self._arena, caller, getattr(request, "contest", ""))
            yield getattr(Servicer(call, context.is_active), self._descriptor.name)
        except ArenaError as error:
            context.set_trailing_metadata((EXPLAINED,))
            told = str(error) if self._owner else for_strangers(error)
            context.abort(status_of(error), told[:2000].encode(errors="replace").decode())
        except OSError as error:
            context.set_trailing_metadata((EXPLAINED,))
            context.abort(
                grpc.StatusCode.UNAVAILABLE, f"the server's disk failed: {error.strerror}"
            )
        except grpc.RpcError:
            raise  # the client went away
        except Exception:
            _log.exception("call failed", extra={"method": self._descriptor.name})
            context.abort(grpc.StatusCode.INTERNAL, "the server failed; its log says why")
        finally:
            if admitted:
                self._room.release()


@contextmanager
def serving(
    arena: Arena, address: str, tls: tuple[bytes, bytes] | None = None, owner: Owner | None = None
) -> Iterator[int]:
    """Yields the port. `tls` is a key and its certificate chain."""
    server = grpc.server(ThreadPoolExecutor(_THREADS), options=_OPTIONS)
    room = threading.Semaphore(_LONG_CALLS_AT_ONCE)
    handlers = {m.name: _Method(m, arena, owner, room).handler() for m in SERVICE.methods}
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)]
    )
    checker = health.HealthServicer()
    for service in ("", SERVICE.full_name):
        checker.set(service, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checker, server)
    names = [SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME]
    reflection.enable_server_reflection(names, server)
    try:
        if tls:
            port = server.add_secure_port(address, grpc.ssl_server_credentials([tls]))
        else:
            port = server.add_insecure_port(address)
    except RuntimeError:
        raise (InputError if tls else UnavailableError)(f"cannot serve gRPC on {address}") from None
    server.start()
    try:
        yield port
    finally:
        server.stop(0.5).wait()
