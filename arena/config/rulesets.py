"""Reads a rule set from a preset's name or a TOML file, with changes on top."""

from collections.abc import Mapping, Sequence
from pathlib import Path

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
        rules = rules_from_table(read_toml(path), str(path))
    return with_changes(rules, changes)


def with_changes(rules: Rules, changes: Sequence[str]) -> Rules:
    for change in changes:
        option, equals, value = change.partition("=")
        if not equals:
            raise InputError(f"--set takes OPTION=VALUE, such as seven_o=true, not {change!r}")
        rules = rules.with_options({option: value})
    return rules


def rules_from_table(table: Mapping[str, object], source: str) -> Rules:
    options = plain_keys(table, source)
    if isinstance(section := options.get("rules"), dict):  # the options under a [rules] heading
        del options["rules"]
        options |= plain_keys(section, source)
    try:
        return Rules.preset(str(options.pop("preset", "quick"))).with_options(options)
    except RulesError as error:
        raise InputError(f"{source}: {error}") from None
