"""Pages that need no server: one round as a single file, and a finished tournament as a site."""

import shutil
from base64 import b64encode
from hashlib import sha256
from itertools import permutations
from pathlib import Path
from typing import Any

from markupsafe import Markup

from arena.export.files import replay_path
from arena.rating.standings import head_to_head
from arena.replay.file import read_replay
from arena.replay.playback import round_places
from arena.replay.story import Story, tell
from arena.web.rendering import STATIC, StaticLinks, render

# A page for every round would be gigabytes, so the first matches each show their first deal.
_MATCHES_WITH_ROUNDS = 300


def viewer_page(story: Story) -> str:
    style = "".join(
        (STATIC / name).read_text(encoding="utf-8") for name in ("site.css", "viewer.css")
    )
    script = "".join(
        (STATIC / name).read_text(encoding="utf-8") for name in ("cards.js", "viewer.js")
    )
    allowed = [b64encode(sha256(text.encode()).digest()).decode() for text in (style, script)]
    return render(
        "viewer_file", story=story, style=Markup(style), script=Markup(script), allowed=allowed
    )


def write_site(folder: Path, summary: dict[str, Any]) -> None:
    """Adds pages to an export whose replays are already in `folder`."""
    matches, names = summary["matches"], [row["name"] for row in summary["standings"]]
    tables = [
        (m["games"], [b["name"] for b in m["bots"]], [b["wins"] for b in m["bots"]])
        for m in matches
    ]
    versus = head_to_head(table for table in tables if set(table[1]).issubset(names))
    grid = {
        "columns": names,
        "rows": [(name, [versus[name].get(rival) for rival in names]) for name in names],
    }
    links = StaticLinks()
    for match, (_, seated, _) in zip(matches, tables, strict=True):
        for pair in permutations(seated, 2):
            links.first_meetings.setdefault(pair, match["id"])
    for name in ("site.css", "viewer.css", "cards.js", "viewer.js", "icon.svg"):
        shutil.copy(STATIC / name, folder)
    about = summary["tournament"]
    results = render(
        "tournament_results",
        links=links,
        number=about["id"],
        leaderboard=summary,
        grid=grid,
        windows=[],
    )
    page = render(
        "tournament", links=links, matches=matches, tournament=about, results=Markup(results)
    )
    _write(folder / "index.html", page)
    (folder / "matches").mkdir()
    for index, match in enumerate(matches):
        path, shown = folder / replay_path(match["id"]), []
        if index < _MATCHES_WITH_ROUNDS and path.exists():
            replay = read_replay(path)
            shown = [p.number for p in round_places(replay) if p.deal == 0 and p.round_in_game == 1]
            for number in shown:
                page = render(
                    "viewer", links=links, base="../", match=match["id"], story=tell(replay, number)
                )
                _write(folder / f"matches/{match['id']}-{number}.html", page)
        page = render(
            "match_file", links=links, base="../", match=match, shown=shown, kept=path.exists()
        )
        _write(folder / links.match(match["id"]), page)


def _write(path: Path, page: str) -> None:
    path.write_text(page, encoding="utf-8")
