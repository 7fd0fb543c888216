"""Puts the servicer on a port, with tokens, status codes, health and reflection."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from arena.api.servicer import Servicer
from arena.api.status import EXPLAINED, SERVICE, status_of
from arena.errors import ArenaError, InputError, RateLimitedError, UnavailableError
from arena.protocol.plain import to_message
from arena.protocol.v1 import arena_pb2
from arena.service import accounts
from arena.service.context import ANYONE, Arena, Caller
from arena.service.scope import Call

# Each waiting call holds a thread, so the long ones are capped to leave threads for the rest.
_THREADS = 320
_LONG_CALLS_AT_ONCE = 100
_log = logging.getLogger(__name__)


class _Method:
    def __init__(self, descriptor: Any, arena: Arena, tokenless: Caller) -> None:
        self._descriptor, self._arena, self._tokenless = descriptor, arena, tokenless
        self._response = getattr(arena_pb2, descriptor.output_type.name)
        streams = descriptor.client_streaming or descriptor.server_streaming
        self._room = threading.Semaphore(_LONG_CALLS_AT_ONCE if streams else _THREADS)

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
                yield to_message(self._response, view)

    @contextmanager
    def _serving(self, request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
        admitted = self._room.acquire(blocking=False)
        try:
            if not admitted:
                raise RateLimitedError(
                    "the server has too many of these calls open; try again soon"
                )
            header = str(dict(context.invocation_metadata()).get("authorization", ""))
            token = header.strip().rpartition(" ")[2]
            caller = accounts.identify(self._arena, token) if token else self._tokenless
            call = Call(self._arena, caller, getattr(request, "contest", ""))
            yield getattr(Servicer(call, context.is_active), self._descriptor.name)
        except ArenaError as error:
            context.set_trailing_metadata((EXPLAINED,))
            context.abort(status_of(error), str(error)[:2000].encode(errors="replace").decode())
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
    arena: Arena, address: str, tls: tuple[bytes, bytes] | None = None, tokenless: Caller = ANYONE
) -> Iterator[int]:
    """Yields the port. `tls` is a key and its certificate chain."""
    # With port reuse, a second server would quietly share the port instead of failing.
    server = grpc.server(ThreadPoolExecutor(_THREADS), options=[("grpc.so_reuseport", 0)])
    handlers = {m.name: _Method(m, arena, tokenless).handler() for m in SERVICE.methods}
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
