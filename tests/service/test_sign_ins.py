import pytest
from sqlalchemy import update

from arena.errors import DeniedError, RateLimitedError
from arena.service import accounts, erasure, invites, sign_ins
from arena.store.models import Attempt, SignIn
from tests.support.contests import member, new_contest, organiser, visitor

PASSWORD = "eight or more"


def link_for(call, name="ada"):
    return sign_ins.create_links(call, name).links[0].path.rpartition("/")[2]


def with_a_password(arena):
    ada = member(arena, "ada", email="Ada@uni.test")
    sign_ins.set_password(ada, "", "", PASSWORD, "home")
    return ada


def test_a_link_works_once_but_survives_a_look_and_a_double_click(arena):
    member(arena, "ada")
    earlier, code = link_for(organiser(arena)), link_for(organiser(arena))
    assert sign_ins.whose_link(arena, code).name == "ada"
    sessions = [sign_ins.with_link(arena, code, "her browser") for _ in range(2)]
    assert [sign_ins.identify(arena, secret).name for secret in sessions] == ["ada", "ada"]
    assert not sign_ins.identify(arena, code).id
    for spent in (code, earlier, sessions[0]):
        with pytest.raises(DeniedError, match="used or has expired"):
            sign_ins.with_link(arena, spent, "another browser")


def test_a_session_ends_by_sign_out_new_password_time_or_erasure(arena):
    ada = with_a_password(arena)

    def fresh():
        return sign_ins.with_password(arena, "ADA@uni.test", PASSWORD, "home")

    def alive(*secrets):
        return [bool(sign_ins.identify(arena, secret).id) for secret in secrets]

    first, second, third = fresh(), fresh(), fresh()
    sign_ins.sign_out(ada, first)
    accounts.rotate_token(ada, "")
    assert alive(first, second, third) == [False, True, True]
    with pytest.raises(DeniedError, match="present password"):
        sign_ins.set_password(ada, second, "guess", PASSWORD, "home")
    sign_ins.set_password(ada, second, PASSWORD, PASSWORD, "home")
    assert alive(second, third) == [True, False]
    with arena.db.write() as session:
        session.execute(update(SignIn).values(expires_at=1))
    last = fresh()
    assert alive(second, last) == [False, True]
    erasure.erase(organiser(arena), "ada")
    assert alive(last) == [False]


def test_repeated_failures_wait_but_do_not_lock_the_owner_out(arena):
    with_a_password(arena)
    for _ in range(5):
        with pytest.raises(DeniedError, match="name or the password"):
            sign_ins.with_password(arena, "ada", "guess", "elsewhere")
    with pytest.raises(RateLimitedError, match=r"wait \d+ s"):
        sign_ins.with_password(arena, "ada", PASSWORD, "elsewhere")
    assert sign_ins.with_password(arena, "ada", PASSWORD, "home")
    with arena.db.write() as session:
        session.execute(update(Attempt).values(at=Attempt.at - 16))
    assert sign_ins.with_password(arena, "ada", PASSWORD, "elsewhere")


def test_registering_twice_with_one_form_signs_in_and_a_namesake_is_refused(arena):
    code = invites.create(organiser(arena), invites.Offer()).invite_code

    def register(password):
        return sign_ins.register(visitor(arena), code, "ada", accounts.Details(), password, "home")

    assert [sign_ins.identify(arena, register(PASSWORD)).name for _ in range(2)] == ["ada"] * 2
    with pytest.raises(DeniedError):
        register("another password")


def test_an_organiser_gets_no_link_to_an_account_that_reaches_beyond_their_contest(arena):
    new_contest(arena, "spring")
    lecturer, ada = member(arena, "lecturer", "organiser", "spring"), member(arena, "ada")
    invites.join(ada, invites.create(lecturer, invites.Offer()).invite_code)
    (made,) = sign_ins.create_links(lecturer).links
    assert (made.path, "only an administrator" in made.problem) == ("", True)
