"""Takes in a form, does what it asks, and shows it again if that is refused."""

from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.datastructures import UploadFile

from arena.calls.base import CostlyAnswer, Input
from arena.errors import ArenaError, InputError
from arena.sandbox.spec import MIB
from arena.web.status import in_browser, status_of
from arena.web.visit import Visit, Visiting

_LONGEST_FIELD = 4 * MIB  # a roster goes back and forth in one
_OF_ONE_SHOWING = ("form_key", "page_key", "agreed")


@dataclass(frozen=True)
class Form:
    visit: Visit
    fields: dict[str, str]
    upload: UploadFile | None

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    def given(self, *names: str) -> dict[str, Any]:
        return {name: self[name] for name in names if self[name]}

    def of(self, request: type[Input]) -> dict[str, Any]:
        """The request's fields that are filled in, as typed. The call converts and checks them."""
        return self.given(*request.model_fields)

    def file(self) -> tuple[str, Iterator[bytes]]:
        if not (upload := self.upload) or not upload.filename:
            raise InputError("choose a file to upload")
        return upload.filename, iter(lambda: upload.file.read(MIB), b"")

    def once(self, act: Callable[[], Response]) -> Response:
        file = self.upload and (self.upload.filename, self.upload.size)
        return self.visit.once(self["page_key"], (self.fields, file), act)

    def unless_agreed(self, effects: Sequence[str]) -> Response | None:
        """Return a page that names these costs, unless the form was sent again from that page."""
        if not effects or self["agreed"] == " ".join(effects).strip():
            return None
        again = {name: value for name, value in self.fields.items() if name not in _OF_ONE_SHOWING}
        return self.visit.page("agree", effects=effects, fields=again)

    def after_asking(
        self, change: Callable[..., CostlyAnswer], outcome: Callable[[CostlyAnswer], str]
    ) -> Response | str:
        """Make a change and tell its outcome, once its costs have been shown and agreed to."""
        return self.unless_agreed(change(dry_run=True).effects) or outcome(change())

    def carry_out(self, actions: "Actions", page: Callable[[], Response]) -> Response:
        """The form's `do` field names the action. One that returns words has succeeded."""

        def act() -> Response:
            if self["do"] not in actions:
                raise InputError("this form is not known here; load the page again")
            outcome = actions[self["do"]](self)
            return self.visit.go_to(news=outcome) if isinstance(outcome, str) else outcome

        return or_again(self.visit, self.fields, lambda: self.once(act), page)


Actions = Mapping[str, Callable[[Form], Response | str]]


def in_sentences(remarks: Sequence[str]) -> str:
    return " ".join(f"{remark[0].upper()}{remark[1:]}." for remark in remarks)


def or_again(
    visit: Visit, typed: dict[str, str], act: Callable[[], Response], page: Callable[[], Response]
) -> Response:
    try:
        return act()
    except ArenaError as error:
        visit.refusal, visit.typed = error, typed
        return page()


def as_json(answer: Callable[[], BaseModel]) -> Response:
    """Answer a page's script, with any refusal in the words for a browser."""
    try:
        return JSONResponse(answer().model_dump(mode="json"))
    except ArenaError as error:
        return JSONResponse({"error": in_browser(error)}, status_of(error))


async def _form_of_anyone(visit: Visiting) -> AsyncIterator[Form]:
    async with visit.request.form(max_files=1, max_fields=60, max_part_size=_LONGEST_FIELD) as data:
        visit.check_form(data.get("form_key"))
        fields = {
            k: v.replace("\r\n", "\n").replace("\0", "")
            for k, v in data.items()
            if isinstance(v, str)
        }
        yield Form(
            visit, fields, next((v for v in data.values() if isinstance(v, UploadFile)), None)
        )


PostedByAnyone = Annotated[Form, Depends(_form_of_anyone)]


def _signed_in(visit: Visiting) -> None:
    visit.caller.must_be_known()


async def _form(_: Annotated[None, Depends(_signed_in)], form: PostedByAnyone) -> Form:
    """The caller is checked before the body is read."""
    return form


Posted = Annotated[Form, Depends(_form)]
