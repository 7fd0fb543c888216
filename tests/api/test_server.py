"""A real server, used through the command line, grpcurl and the client."""

import base64
import json
import ssl
import tarfile
from contextlib import closing

import grpc
import httpx
import pytest

from arena.api.client import Client
from arena.api.status import SERVICE
from arena.errors import DeniedError, InputError, NotFoundError, UnauthenticatedError
from tests.support.commands import ROOT, Shell, bot_source, eventually
from tests.support.servers import free_port

pytestmark = pytest.mark.xdist_group("api")
OPEN_TO_ANYONE = {"Register", "ListVersions", "GetTournament", "ListTournaments", "WatchTournament"}
OPEN_TO_ANYONE |= {"ListMatches", "GetReplay", "GetLeaderboard", "ListBoards"}
FOR_PARTICIPANTS = {
    "WhoAmI",
    "RotateToken",
    "SubmitBot",
    "ActivateVersion",
    "RetireVersion",
    "DownloadVersion",
    "ListLogs",
}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with closing(Shell(tmp_path_factory.mktemp("host"), ARENA_LADDER_GAMES="0")) as shell:
        shell.environment["PATH"] += f":{ROOT / '.tools/conda/bin'}"
        shell.server = shell.serve("--no-house-bots")
        shell.boss = shell.run("user", "add", "boss", "--admin").stdout.strip()
        shell.as_boss = {"ARENA_SERVER": shell.server.address, "ARENA_TOKEN": shell.boss}
        yield shell


def test_a_whole_contest_from_invite_to_verified_export(host, shell):
    address = host.server.address
    assert address.startswith("127.0.0.1:")
    host.run("submit", "random", **host.as_boss)
    code = host.run("user", "invite", **host.as_boss).stdout.strip()
    shell.run("register", "ada", "--invite", code, "--server", address)
    shell.write("mine.py", bot_source("print('thinking')\nreturn turn.legal[0]"))
    assert "mine v1 qualified" in shell.run("submit", "mine.py").stdout

    def placed():
        return [
            row
            for row in shell.json("leaderboard")["standings"]
            if row["name"] == "mine" and row["games"]
        ]

    assert eventually(placed)[0]["owner"] == "ada"
    match = shell.json("matches", "--bot", "mine")["matches"][-1]["id"]
    assert "mine holds" in shell.run("replay", match, "--round", 2).stdout
    assert "thinking" in shell.run("logs", "mine").stdout
    shell.run("bot", "download", "mine")
    with tarfile.open(shell.folder / "mine.tar.gz") as archive:
        assert archive.getnames() == ["bot.py", "bot.toml"]
    assert not shell.json("bot", "retire", "mine")["version"]["active"]
    assert shell.json("bot", "activate", "mine", 1)["version"]["active"]

    old = json.loads((shell.folder / "home/login.json").read_text())["token"]
    shell.run("user", "rotate")
    shell.refuses("login", address, "--token", old, saying="not known here", code=1)
    shell.refuses("tournament", "run", saying="only an organiser", code=1)
    host.run("deadline", "2001-01-01T00:00", **host.as_boss)
    shell.refuses("submit", "mine.py", saying="submissions closed")
    host.run("deadline", "none", **host.as_boss)

    result = host.json("tournament", "run", "mine", "random", "--games", 20, **host.as_boss)
    shell.run("export", result["tournament"]["id"], "--out", "results")
    assert shell.json("verify", "results")["games"] == 20
    host.run("bot", "disqualify", "mine", **host.as_boss)
    assert "mine" not in shell.run("leaderboard").stdout
    host.run("user", "disable", "ada", **host.as_boss)
    shell.refuses("logs", "mine", saying="disabled", code=1)
    assert not (shell.folder / "home/arena.db").exists()
    assert (
        'arena_workers{state="idle"}'
        in httpx.get(f"{host.server.site}/metrics", trust_env=False).text
    )


def test_grpcurl_can_list_submit_and_read(host):
    def grpcurl(*words, data=None):
        sending = (
            ["-H", f"authorization: Bearer {host.boss}", "-d", json.dumps(data)]
            if data is not None
            else []
        )
        return host.run(
            "-plaintext", *sending, host.server.address, *words, program="grpcurl"
        ).stdout

    assert "arena.v1.ArenaService.SubmitBot" in grpcurl("list", "arena.v1.ArenaService")
    assert "SERVING" in grpcurl("grpc.health.v1.Health/Check")
    upload = {"filename": "curled.py", "chunk": base64.b64encode(bot_source().encode()).decode()}
    assert json.loads(grpcurl("arena.v1.ArenaService/SubmitBot", data=upload))["version"][
        "qualified"
    ]
    assert "curled" in grpcurl("arena.v1.ArenaService/GetLeaderboard", data={})


@pytest.mark.parametrize(
    "method", [m for m in SERVICE.methods if m.name not in OPEN_TO_ANYONE], ids=lambda m: m.name
)
def test_every_other_call_checks_who_is_asking(host, method):
    def attempt(token):
        with closing(Client(host.server.address, token)) as client:
            if method.client_streaming:
                return client.submit("x.py", "", b"")
            return (
                list(client.stream(method.name))
                if method.server_streaming
                else client.call(method.name)
            )

    with pytest.raises(UnauthenticatedError):
        attempt("")
    if method.name not in FOR_PARTICIPANTS:
        with closing(Client(host.server.address, host.boss)) as boss:
            token = boss.call("AddUser", name=method.name)["token"]
        with pytest.raises(DeniedError, match="only an organiser"):
            attempt(token)


def test_errors_have_their_proper_status(host):
    with closing(Client(host.server.address, host.boss)) as client:
        with pytest.raises(NotFoundError):
            client.call("GetTournament", tournament_id=2**32 - 1)
        with pytest.raises(InputError, match="cannot be read"):
            client.submit("bot.zip", "", b"junk")
        with pytest.raises(InputError, match="increment"):
            client.call("CreateTournament", plan={"increment": float("nan")})
    with (
        grpc.insecure_channel(host.server.address) as channel,
        pytest.raises(grpc.RpcError) as refused,
    ):
        channel.unary_unary("/arena.v1.ArenaService/WhoAmI")(b"")
    assert refused.value.code() is grpc.StatusCode.UNAUTHENTICATED


def test_tls_covers_both_ports(shell):
    subject = [
        "-subj",
        "/CN=test",
        "-addext",
        "subjectAltName=IP:127.0.0.1",
        "-nodes",
        "-days",
        "1",
    ]
    shell.run(
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-keyout",
        "key.pem",
        "-out",
        "cert.pem",
        *subject,
        program="openssl",
    )
    server = shell.serve(
        "--tls-cert", "cert.pem", "--tls-key", "key.pem", "--workers", 0, "--no-house-bots"
    )
    token = shell.run("user", "add", "ada").stdout
    shell.refuses(
        "login", server.address, saying="cannot reach an arena", code=1, ARENA_TOKEN=token
    )
    shell.run("login", server.address, "--tls-ca", "cert.pem", ARENA_TOKEN=token)
    assert shell.json("leaderboard")["standings"] == []
    trusting = ssl.create_default_context(cafile=shell.folder / "cert.pem")
    assert "--tls" in httpx.get(f"{server.site}/start", verify=trusting, trust_env=False).text


def test_a_server_that_is_down_is_named(shell):
    address = f"127.0.0.1:{free_port()}"
    shell.refuses(
        "leaderboard", "--server", address, saying=f"cannot reach an arena at {address}", code=1
    )
