"""A real server, used through the command line, buf curl and the client."""

import base64
import json
import ssl
import tarfile
from contextlib import closing

import grpc
import httpx
import psutil
import pytest

from arena.api.client import Client
from arena.errors import InputError, NotFoundError
from tests.support.commands import BIN, ROOT, Shell, bot_source, eventually
from tests.support.servers import free_port

BUF = ROOT / ".tools/node_modules/.bin/buf"
CURL = ("curl", "--protocol", "grpc", "--http2-prior-knowledge")
pytestmark = [pytest.mark.journey, pytest.mark.xdist_group("api")]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with closing(Shell(tmp_path_factory.mktemp("host"), ARENA_LADDER_GAMES="0")) as shell:
        shell.server = shell.serve("--no-house-bots")
        shell.boss = shell.run("user", "add", "boss", "--admin").stdout.strip()
        shell.as_boss = {"ARENA_SERVER": shell.server.address, "ARENA_TOKEN": shell.boss}
        yield shell


def test_a_whole_contest_from_invite_to_verified_export(host, shell):
    address = host.server.address
    assert address.startswith("127.0.0.1:")
    host.run("submit", "random", **host.as_boss)
    code = host.run("invite", "create", **host.as_boss).stdout.strip()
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


def curl(host, method, token, request, *words):
    """Another maker's gRPC client. Of a stream, it returns the last message."""
    words += ("-H", f"authorization: Bearer {token}") * bool(token) + ("-d", json.dumps(request))
    url = f"http://{host.server.address}/{method}"
    printed = host.run(*CURL, *words, url, program=BUF).stdout
    return json.loads(printed[printed.rfind("\n{") + 1 :])


def test_a_generic_client_can_list_submit_and_read(host):
    methods = host.run(*CURL, "--list-methods", f"http://{host.server.address}", program=BUF).stdout
    assert "arena.v1.ArenaService/SubmitBot" in methods
    assert curl(host, "grpc.health.v1.Health/Check", "", {}) == {"status": "SERVING"}
    upload = {"filename": "curled.py", "chunk": base64.b64encode(bot_source().encode()).decode()}
    assert curl(host, "arena.v1.ArenaService/SubmitBot", host.boss, upload)["version"]["qualified"]
    assert "curled" in str(curl(host, "arena.v1.ArenaService/GetLeaderboard", "", {}))


def test_a_client_built_from_the_released_protos_works_unchanged(host):
    def call(method, token, **request):
        released = ROOT / "tests/fixtures/released-protos.binpb"
        return curl(host, f"arena.v1.ArenaService/{method}", token, request, "--schema", released)

    code = call("CreateInvite", host.boss, uses=1)["inviteCode"]
    token = call("Register", "", inviteCode=code, name="old-hand")["token"]
    for name in ("one", "two"):
        chunk = base64.b64encode(bot_source().encode()).decode()
        version = call("SubmitBot", token, filename=f"{name}.py", chunk=chunk)["version"]
        assert (version["owner"], version["active"]) == ("old-hand", True)
    assert len(call("ListVersions", "", owner="old-hand")["versions"]) == 2
    number = call("CreateTournament", host.boss, plan={"bots": ["one", "two@1"], "games": 4})[
        "tournament"
    ]["id"]
    assert call("WatchTournament", "", tournamentId=number)["tournament"]["state"].endswith(
        "FINISHED"
    )
    rows = call("GetLeaderboard", "", tournamentId=number)["leaderboard"]["standings"]
    assert [row["games"] for row in rows] == [4, 4]
    assert (rows[0]["rank"], sum(row.get("wins", 0) for row in rows)) == (1, 4)


def test_a_command_beside_the_server_starts_no_worker_and_ctrl_c_cancels_nothing(host):
    words = ("tournament", "run", "first", "greedy", "--games", 400_000)
    running = host.start(*words)
    number = running.wait_for(r"tournament (\d+):")[1]
    watching = host.start("tournament", "watch", number)
    eventually(lambda: psutil.Process(watching.process.pid).net_connections("tcp"))
    eventually(lambda: host.json("tournament", "show", number)["tournament"]["matches_done"])
    for command in (running, watching):
        assert command.family() == []
        assert command.stop() == 130
        assert "is not cancelled" in command.log.read_text()
    assert host.json("tournament", "show", number)["tournament"]["state"] == "running"
    host.run("tournament", "cancel", number)


def test_beside_a_server_with_no_worker_a_command_says_so_or_brings_its_own(shell):
    shell.serve("--no-house-bots", "--workers", 0)
    shell.write("mine.py", bot_source())
    waiting = shell.start("submit", "mine.py")
    waiting.wait_for("no worker is running")
    shell.refuses(
        "submit",
        "first",
        "--workers",
        1,
        saying="bubblewrap is not installed",
        code=1,
        PATH=str(BIN),
    )
    assert "first v1 qualified" in shell.run("submit", "first", "--workers", 2).stdout
    shell.run("submit", "mine.py", "--workers", 1)
    assert waiting.process.wait(90) == 0


def test_errors_have_their_proper_status(host):
    with closing(Client(host.server.address, host.boss)) as client:
        with pytest.raises(NotFoundError):
            client.get_tournament(tournament_id=2**31 - 1)
        with pytest.raises(InputError, match="cannot be read"):
            client.submit_bot([b"junk"], filename="bot.zip")
        with pytest.raises(InputError, match="increment"):
            client.create_tournament(plan={"increment": float("nan")})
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
