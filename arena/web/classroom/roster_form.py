"""Imports a roster in two steps, so that its sender can check what was understood."""

from base64 import b64decode, b64encode
from collections import Counter
from itertools import islice

from fastapi import Response

from arena.classroom.roster import FIELDS
from arena.classroom.sheets import ENCODINGS
from arena.errors import InputError
from arena.web.forms import Form

_UNANSWERED = "?"


def take_roster(form: Form) -> Response | str:
    """The file stays in the form while its sender checks what was understood."""
    try:
        content = b64decode(form["content"]) or b"".join(islice(form.file()[1], 3))
    except ValueError:
        raise InputError("the roster was damaged on its way; choose the file again") from None
    answers = {
        name: form.fields[name]
        for name in FIELDS
        if form.fields.get(name, _UNANSWERED) != _UNANSWERED
    }
    # Columns that were changed on the page are shown again before anything is written.
    as_shown = form["shown"] == _reading({k: v for k, v in answers.items() if v}, form["encoding"])
    writes = bool(form["confirm"]) and as_shown
    found = form.visit.api.import_roster(
        content=content, columns=answers, dry_run=not writes, encoding=form["encoding"]
    )
    if writes and not found.questions:
        counts = Counter(line.outcome or "left out" for line in found.members)
        return f"The roster is imported: {', '.join(f'{n} {what}' for what, n in counts.items())}."
    carried = {
        "content": b64encode(content).decode(),
        "shown": _reading(found.columns, found.encoding),
    }
    return form.visit.console(
        "people",
        "roster",
        found=found,
        fields=FIELDS,
        encodings=ENCODINGS,
        carried=carried,
    )


def _reading(columns: dict[str, str], encoding: str) -> str:
    return repr((sorted(columns.items()), encoding))
