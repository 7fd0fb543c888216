"""The "Get started" page, and the wheel that it offers."""

from fastapi import APIRouter, Response

from arena.errors import NotFoundError
from arena.submission.archive import as_zip
from arena.submission.wheel import WHEEL_NAME, wheel
from arena.web.visit import Visiting, attachment

router, in_contest = APIRouter(), APIRouter()


@in_contest.get("/start")
def start(visit: Visiting) -> Response:
    url, own, settings = visit.request.url, visit.request.app.state, visit.arena.settings
    # A proxy that adds TLS passes gRPC on from the same port.
    is_proxied = settings.public_url.startswith("https") and not own.tls
    host, port = url.hostname or "localhost", (url.port or 443) if is_proxied else own.grpc_port
    return visit.page(
        "start",
        address=settings.public_address or f"{f'[{host}]' if ':' in host else host}:{port}",
        tls=own.tls or is_proxied,
        settings=settings,
        wheel=f"{settings.public_url or f'{url.scheme}://{url.netloc}'}/install/{WHEEL_NAME}",
    )


@in_contest.get("/starter.zip")
def starter(visit: Visiting) -> Response:
    return attachment(as_zip(visit.api.get_starter().content), "starter.zip")


@router.get("/install/{name}")
def install(name: str) -> Response:
    if name != WHEEL_NAME:
        raise NotFoundError(f"this server offers {WHEEL_NAME}")
    return attachment(wheel(), name)
