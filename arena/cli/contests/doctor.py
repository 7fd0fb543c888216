"""`arena doctor`."""

from typer import Exit

from arena.cli import options
from arena.cli.output import emit
from arena.compiled import why_interpreted
from arena.config.settings import load_settings
from arena.sandbox.launch import HOW_TO_FIX, why_no_sandbox
from arena.sandbox.selftest import try_guards


def doctor(as_json: options.AsJson = False) -> None:
    """Exits 1 unless every guard holds."""
    problem, settings = why_no_sandbox(), load_settings()
    guards = [] if problem else list(try_guards(settings.policy(settings)))
    healthy = not problem and all(guard["holds"] for guard in guards)
    lines = [f"{'ok    ' if guard['holds'] else 'FAILED'} {guard['name']}" for guard in guards]
    if problem:
        lines.append(f"No sandbox can start here: {problem}. {HOW_TO_FIX}")
    core = "interpreted" if why_interpreted else "compiled"
    lines.append(f"The core is {core}{why_interpreted and f', and slower: {why_interpreted}'}.")
    lines.append(f"This host is {'fit' if healthy else 'NOT fit'} to run other people's bots.")
    emit(
        as_json,
        {"ok": healthy, "problem": problem, "guards": guards, "core": core},
        "\n".join(lines),
    )
    raise Exit(0 if healthy else 1)
