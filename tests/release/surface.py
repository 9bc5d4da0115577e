"""What programs may rely on: routes, command flags and the `games` library. Run it to print them as JSON."""

import inspect
import json

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

import games


def routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def command_arguments(name):
    """Whether each flag or positional argument is required."""
    parser = load_command_class("league", name).create_parser("garbage-league", name)
    return {
        flag: action.required for action in parser._actions for flag in action.option_strings or [action.dest]
    }


def parameters(function):
    """Whether each parameter is required, in order. One that can be given only by name has a star."""
    found = {}
    for parameter in inspect.signature(function).parameters.values():
        name = f"*{parameter.name}" if parameter.kind == parameter.KEYWORD_ONLY else parameter.name
        found[name] = parameter.default is parameter.empty
    return found


def library():
    """Each export, and each public member of an exported class, with its parameters if it takes any."""
    found = {}
    for name in games.__all__:
        export = getattr(games, name)
        is_error = inspect.isclass(export) and issubclass(export, Exception)
        found[name] = parameters(export) if callable(export) and not is_error else {}
        if inspect.isclass(export) and not is_error:
            for member_name, member in inspect.getmembers(export):
                if not member_name.startswith("_"):
                    is_method = inspect.isfunction(member) or inspect.ismethod(member)
                    found[f"{name}.{member_name}"] = parameters(member) if is_method else {}
    return found


def surface():
    commands = sorted(name for name, app in get_commands().items() if app == "league")
    return {
        "routes": sorted(routes(get_resolver().url_patterns)),
        "commands": {name: command_arguments(name) for name in commands},
        "library": library(),
    }


if __name__ == "__main__":
    django.setup()
    print(json.dumps(surface(), indent=1))
