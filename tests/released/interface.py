"""What programs and response files may rely on, as a set of lines."""

import dataclasses
import inspect
from importlib import import_module

import typer

import bot
from bot.cli import COMMANDS
from bot.matching.definitions import defined_matchers
from bot.matching.matchers.registry import MATCHERS


def interface():
    return {*_library(), *_flags(), *_responses(), *_matchers()}


def _library():
    for name in bot.__all__:
        value = getattr(bot, name)
        yield f"bot.{name}"
        if inspect.isfunction(value) or (dataclasses.is_dataclass(value) and name != "Rulebook"):
            for position, each in enumerate(inspect.signature(value).parameters.values()):
                place = "keyword" if each.kind is each.KEYWORD_ONLY else f"position {position}"
                need = "required" if each.default is each.empty else f"default {each.default!r}"
                yield f"bot.{name}({each.name}): {place}, {need}"


def _flags():
    for name in COMMANDS:
        app = typer.Typer(add_completion=False)
        app.command()(import_module(f"bot.cli.{name.replace('-', '_')}").run)
        yield f"firstreply {name}"
        for option in typer.main.get_command(app).params:
            flags = [*option.opts, *option.secondary_opts] if option.param_type_name == "option" else []
            yield from (f"firstreply {name} {flag}{'' if option.is_flag else ' VALUE'}" for flag in flags)


def _responses():
    for id, response in bot.load_rulebook().responses.items():
        yield f"response {id}"
        yield from (f"response {id}: case {case}" for case in response.cases)
        yield from (f"response {id}: variable {name}" for name in response.variables)


def _matchers():
    gives = {name: each.gives for name, each in defined_matchers().items()}
    for name, variables in (gives | {name: each.variables for name, each in MATCHERS.items()}).items():
        yield f"matcher {name}"
        yield from (f"matcher {name}: variable {variable}" for variable in variables)
