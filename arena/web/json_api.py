"""Serves each call of the Arena service as JSON, at the route that its .proto file gives it."""

from collections.abc import Callable, Iterator
from typing import Any

from anyio import from_thread
from fastapi import APIRouter, Request, Response
from pydantic_core import from_json, to_json

from arena.calls.declaration import METHODS, Method
from arena.calls.openapi import PREFIX, document
from arena.errors import InputError
from arena.service.direct import Direct
from arena.service.scope import Call
from arena.service.sharing import SHARED_CALLS
from arena.web.visit import Visit, Visiting, attachment

router = APIRouter(prefix=PREFIX)


@router.get("/openapi.json")
def openapi(visit: Visiting) -> Response:
    return _json(document() | {"servers": [{"url": visit.root + PREFIX}]})


def _endpoint(method: Method) -> Callable[..., Response]:
    def serve(visit: Visiting) -> Response:
        # Another site can make a browser send its cookie, so a change takes a bearer token.
        call = visit.call if method.verb == "GET" else visit.call_by_token
        if method.takes_a_file:
            call.caller.must_be_known()
        if method.name in SHARED_CALLS and visit.is_anonymous:
            made = visit.arena.shared.answer(str(visit.request.url), lambda: respond(visit, call))
            return Response(made.body, media_type=made.media_type)
        return respond(visit, call)

    def respond(visit: Visit, call: Call) -> Response:
        chunks = _chunks(visit.request)
        fields = _in_query(method, visit.request) | _in_body(method, chunks)
        result = Direct(call).send(method, method.read(fields | visit.request.path_params), chunks)
        parts = result if method.descriptor.server_streaming else iter([result])
        if method.http.download:
            return attachment(
                b"".join(data for part in parts for _, data in part), method.http.download
            )
        return _json(next(parts))

    return serve


def _in_query(method: Method, request: Request) -> dict[str, Any]:
    http = method.http
    fields: dict[str, Any] = {http.switched_on: True} if http.switched_on else {}
    for key, value in request.query_params.items():
        if key in method.query_names:
            fields[method.query_names[key]] = value
        elif http.other_query:
            fields.setdefault(http.other_query, {})[key] = value
    return fields


def _in_body(method: Method, chunks: Iterator[bytes]) -> dict[str, Any]:
    if method.verb == "GET" or method.descriptor.client_streaming:
        return {}
    content = b"".join(chunks)
    if method.takes_a_file:
        return {method.http.body: content}
    try:
        body = from_json(content or b"{}")
    except ValueError as error:
        raise InputError(f"the body is not valid JSON: {error}") from None
    if not isinstance(body, dict):
        raise InputError("the body must be a JSON object")
    return {method.http.body: body} if method.http.body else body


def _chunks(request: Request) -> Iterator[bytes]:
    """Read only on demand, so that an upload's use case can first check who is sending."""
    body = request.stream()

    async def next_chunk() -> bytes:
        return await anext(body, b"")

    return iter(lambda: from_thread.run(next_chunk), b"")


def _json(value: object) -> Response:
    return Response(to_json(value), media_type="application/json")


for _method in METHODS.values():
    router.add_api_route(
        _method.path.replace("=**", ":path"), _endpoint(_method), methods=[_method.verb]
    )
