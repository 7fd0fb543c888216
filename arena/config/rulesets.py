"""Reads a rule set from a preset's name or a TOML file, with changes on top."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from arena.config.userfiles import plain_keys, read_toml
from arena.engine import Rules, RulesError
from arena.engine.rules import PRESETS
from arena.errors import InputError


def load_rules(
    preset_or_file: str, changes: Sequence[str] = (), relative_to: Path = Path()
) -> Rules:
    """Each change is `option=value`."""
    path = relative_to / Path(preset_or_file).expanduser()
    is_name = preset_or_file.strip().lower() in PRESETS or preset_or_file.replace("-", "").isalnum()
    if is_name and (preset_or_file.strip().lower() in PRESETS or not path.is_file()):
        rules = Rules.preset(preset_or_file)
    else:
        rules = _rules_in(read_toml(path), str(path))
    return rules.with_options(_options_in(changes))


def rules_as_settings(rules: object, named_in: Path = Path()) -> dict[str, Any]:
    """The `preset` and `options` to send for a preset's name, a file's, or a section of a file."""
    if isinstance(rules, dict):
        chosen = _rules_in(rules, str(named_in))
    else:
        chosen = load_rules(str(rules), relative_to=named_in.parent)
    return {"preset": "quick", "options": {k: str(v) for k, v in chosen.options().items()}}


def rules_overridden(
    values: dict[str, Any], rules: str | None, changes: Sequence[str]
) -> dict[str, Any]:
    """`values` with what --rules and --set say on top of its `preset` and `options`."""
    values = values | (rules_as_settings(rules) if rules else {})
    return values | {"options": values.get("options", {}) | _options_in(changes)}


def _options_in(changes: Sequence[str]) -> dict[str, str]:
    """Each change is `option=value`."""
    options = {}
    for change in changes:
        option, equals, value = change.partition("=")
        if not equals:
            raise InputError(
                f"a change to the rules is OPTION=VALUE, such as seven_o=true, not {change!r}"
            )
        try:
            Rules().with_options({option: value})
        except RulesError as error:
            raise InputError(str(error)) from None
        options[option.strip().lower().replace("-", "_")] = value
    return options


def _rules_in(values: Mapping[str, object], source: str) -> Rules:
    options = plain_keys(values, source)
    if isinstance(section := options.get("rules"), dict):  # the options under a [rules] heading
        del options["rules"]
        options |= plain_keys(section, source)
    try:
        return Rules.preset(str(options.pop("preset", "quick"))).with_options(options)
    except RulesError as error:
        raise InputError(f"{source}: {error}") from None
