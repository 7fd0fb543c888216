"""`arena replay`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.calls.enums import JobState
from arena.cli import options
from arena.cli.connection import connect
from arena.cli.output import emit
from arena.errors import NotFoundError
from arena.files import write_whole
from arena.replay.file import Replay, read_replay
from arena.replay.story import Story, scores_text, tell


def fetch_replay(source: str | None, server: str | None, contest: str | None) -> Replay:
    """`source` is a file or a match's number; none means the newest match that has been played."""
    if source and not source.isdecimal():
        return read_replay(Path(source))
    with connect(server, contest) as client:
        if source:
            return client.replay(int(source[:12]))
        for match in client.all_matches():
            if match.state is JobState.DONE:
                return client.replay(match.id)
    raise NotFoundError("no match has been played yet")


def replay(
    source: Annotated[
        str | None,
        Argument(metavar="[MATCH|FILE]", help="A match's number (the newest), or a replay file."),
    ] = None,
    number: Annotated[int, Option("--round", help="Counted from 1 through the whole match.")] = 1,
    html: Annotated[
        Path | None, Option(metavar="OUT", help="Write the round as a page that opens offline.")
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Keep the whole match's replay file.")
    ] = None,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    recorded = fetch_replay(source, server, contest)
    if save:
        write_whole(save, recorded.to_bytes())
    if html:
        from arena.web.play.offline import viewer_page  # templates are slow to load

        write_whole(html, viewer_page(recorded, number))
    if written := [str(path) for path in (save, html) if path]:
        emit(as_json, {"written": written}, f"Wrote {' and '.join(written)}")
    else:
        story = tell(recorded, number)
        emit(as_json, dict(story), "\n".join(_lines(story)))


def _lines(story: Story) -> Iterator[str]:
    place = f"Round {story['round']} of {story['rounds']:,}."
    twins = ", ".join(map(str, story["twins"]))
    yield f"{place} Same cards, seats rotated: {twins}" if twins else place
    yield story["heading"]
    yield from story["notices"]
    if story["scored"]:
        yield f"Scores before it: {scores_text(story['frames'][0])}"
    for number, frame in enumerate(story["frames"], 1):
        yield from (f"        {line['private']}" for line in frame["events"])
        if (seat := frame["seat"]) is not None:
            choice = frame["chosen"] or "nothing"
            how = (
                "has only"
                if len(frame["legal"]) == 1
                else f"may {' '.join(frame['legal'])}; chooses"
            )
            yield (
                f"move {number}: {frame['names'][seat]} holds {' '.join(frame['hands'][seat])}; "
                f"{how} {choice}"
            )
        if frame["note"]:
            yield f"        note: {frame['note']!r}"
        if frame["fault"]:
            yield f"        fault: {frame['fault']}"
    yield from story["ending"]
