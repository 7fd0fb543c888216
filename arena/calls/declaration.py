"""Each call of the Arena service, as the compiled .proto files describe it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from arena.calls import messages
from arena.calls.base import Answer, Input
from arena.config.userfiles import first_problem
from arena.errors import InputError
from arena.protocol.v1 import arena_pb2, options_pb2

SERVICE = arena_pb2.DESCRIPTOR.services_by_name["ArenaService"]


@dataclass(frozen=True)
class Method:
    descriptor: Any

    @property
    def name(self) -> str:
        return str(self.descriptor.name)

    @property
    def request(self) -> type[Input]:
        kind: type[Input] = getattr(messages, self.descriptor.input_type.name)
        return kind

    @property
    def response(self) -> type[Answer]:
        kind: type[Answer] = getattr(messages, self.descriptor.output_type.name)
        return kind

    @property
    def wire_request(self) -> Any:
        return getattr(arena_pb2, self.descriptor.input_type.name)

    @property
    def wire_response(self) -> Any:
        return getattr(arena_pb2, self.descriptor.output_type.name)

    @cached_property
    def http(self) -> options_pb2.Http:
        route: options_pb2.Http = self.descriptor.GetOptions().Extensions[options_pb2.http]
        return route

    @property
    def verb(self) -> str:
        return self.http.route.split()[0]

    @property
    def path(self) -> str:
        return self.http.route.split()[1]

    @property
    def takes_a_file(self) -> bool:
        return (
            bool(self.http.body) and self.request.model_fields[self.http.body].annotation is bytes
        )

    @cached_property
    def query_names(self) -> dict[str, str]:
        """The field that each query parameter stands for."""
        fields = [name for name in self.request.model_fields if name != self.http.body]
        return {rule_of(self.request.__name__, name).query or name: name for name in fields}

    @cached_property
    def wrapped(self) -> str:
        """The response's only field, if that is one message. It is then the call's result."""
        fields = self.descriptor.output_type.fields
        is_one_message = len(fields) == 1 and fields[0].message_type
        is_a_list = is_one_message and self.response.model_fields[fields[0].name].default == []
        return str(fields[0].name) if is_one_message and not is_a_list else ""

    def read(self, fields: Mapping[str, Any]) -> Input:
        try:
            return self.request.model_validate(fields)
        except ValidationError as error:
            raise InputError(first_problem(error).removeprefix(f"{self.http.body}.")) from None


def rule_of(message: str, field: str) -> options_pb2.Rule:
    declared: Any = SERVICE.file.pool.FindFieldByName(f"arena.v1.{message}.{field}")
    rule: options_pb2.Rule = declared.GetOptions().Extensions[options_pb2.rule]
    return rule


METHODS = {method.name: Method(method) for method in SERVICE.methods}
