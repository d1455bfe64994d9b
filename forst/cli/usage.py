"""Help and usage errors in the user's language. Typer leaves most of its own words untranslated."""

from typing import Any

from forst.language import translated


def translate_help(command: Any) -> None:
    command.help = command.help and translated(command.help)
    for parameter in command.params:
        parameter.help = parameter.help and translated(parameter.help)
    own_option, own_usage = command.get_help_option, command.collect_usage_pieces

    def help_option(context: Any) -> Any:
        if option := own_option(context):
            option.help = translated("Show this message and exit.")
        return option

    def usage(context: Any, formatter: Any) -> None:
        formatter.write_usage(context.command_path, " ".join(own_usage(context)), translated("Usage: "))

    command.get_help_option, command.format_usage = help_option, usage
    for each in getattr(command, "commands", {}).values():
        translate_help(each)


def usage_mistake(error: Any) -> str:
    """Typer's own words in English; in another language, the kind of mistake and where it is."""
    if translated("Usage: ") == "Usage: ":
        return str(error.format_message())
    parameter, kind = getattr(error, "param", None), type(error).__name__
    name = parameter.get_error_hint(error.ctx) if parameter else getattr(error, "option_name", "")
    if kind == "NoSuchOption":
        return translated("There is no option {name}.", name=name)
    if kind in ("MissingParameter", "BadOptionUsage"):
        return translated("{name} lacks its value, or takes none.", name=name)
    if parameter:
        return translated("The value of {name} is not valid. {help}", name=name, help=_wanted(parameter))
    return translated("The command line is not valid.")


def _wanted(parameter: Any) -> str:
    kind = parameter.type
    if choices := getattr(kind, "choices", None):
        return translated("It may be {words}.", words="、".join(map(str, choices)))
    if getattr(kind, "min", None) is not None and kind.max is None:
        return translated("It must be a number, {least} or more.", least=kind.min)
    return f"{parameter.metavar}: {parameter.help}" if parameter.metavar else str(parameter.help)
