"""gRPC, JSON and pages render the same values, and none drops a field."""

import dataclasses

import pytest

from arena.api.status import SERVICE
from arena.config.contest import ContestSettings, GradingPlan, LatePolicy
from arena.protocol.plain import to_message, to_plain
from arena.protocol.v1 import arena_pb2, classroom_pb2, contest_pb2, people_pb2
from arena.service import views
from arena.tournament.plan import Plan

MESSAGES = {
    **classroom_pb2.DESCRIPTOR.message_types_by_name,
    **contest_pb2.DESCRIPTOR.message_types_by_name,
    **people_pb2.DESCRIPTOR.message_types_by_name,
}
RESPONSES = {
    "WhoAmI": views.Identity,
    "Register": views.NewAccount,
    "AddUser": views.NewAccount,
    "CreateInvite": views.NewInvite,
    "CreateTournament": views.NewTournament,
    "DisqualifyBot": views.Disqualification,
    "ImportRoster": views.RosterImport,
    "CreateLinks": views.SignInLinks,
    "StartGrading": views.Grading,
    "FindSimilar": views.Similarity,
}
TYPES = vars(views) | {
    "TournamentPlan": Plan,
    "ContestSettings": ContestSettings,
    "GradingPlan": GradingPlan,
    "LatePolicy": LatePolicy,
}


def fields_of(kind):
    if dataclasses.is_dataclass(kind):
        return {field.name for field in dataclasses.fields(kind)}
    return set(kind.model_fields)


@pytest.mark.parametrize("name", MESSAGES)
def test_every_message_has_a_declared_type_with_the_same_fields(name):
    assert fields_of(TYPES[name]) == set(MESSAGES[name].fields_by_name)


@pytest.mark.parametrize("method", RESPONSES)
def test_so_has_every_response_of_several_parts(method):
    assert fields_of(RESPONSES[method]) == set(
        SERVICE.methods_by_name[method].output_type.fields_by_name
    )


def test_a_field_that_the_message_lacks_is_an_error():
    with pytest.raises(KeyError, match="colour"):
        to_message(arena_pb2.WhoAmIResponse, {"user": {"name": "ada", "colour": "red"}})


def test_a_map_is_printed_in_the_same_order_every_time():
    plan = classroom_pb2.GradingPlan(beats=dict.fromkeys("hgfedcba", 1))
    assert "".join(to_plain(plan)["beats"]) == "abcdefgh"
