"""The entry point: finds the command, and turns every failure into one line."""

import gettext
import io
import os
import signal
import sys
import warnings
from importlib import import_module
from typing import Annotated

import typer

from forst.batch import as_forst_error
from forst.cli.messages import say, warn
from forst.cli.usage import translate_help, usage_mistake
from forst.language import DOMAIN, translated, use_catalogue

# Each is forst/cli/<name>.py, which holds a function of that name or a Typer called `app`.
COMMANDS = {
    "summarize": "Summarize passages within a character limit.",
    "digest": "Turn whole minutes into a question-and-answer digest.",
    "render": "Write a saved digest, perhaps corrected, in any format.",
    "parse": "Show bunsetsu dependency trees.",
    "run": "Fill an NTCIR-14, -15, -16 or -17 answer sheet.",
    "evaluate": "Score a filled sheet by its task's official rules.",
    "compare": "Score several systems on one sheet, with confidence intervals.",
    "keywords": "Extract keywords, or write the KADS prefix.",
    "kads": "Train and run the abstractive KADS model.",
    "train": "Rebuild the shipped models, or fit them to another council.",
}
_INTERRUPTED, _TERMINATED = 130, 143


class _Terminated(BaseException):
    """SIGTERM, raised so that workers are ended and no half-written file is left."""


def _terminate(number: int, frame: object) -> None:
    raise _Terminated


def main(args: list[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if args is None:
        signal.signal(signal.SIGTERM, _terminate)
    use_catalogue()
    gettext.textdomain(DOMAIN)  # for the few words that Typer looks up
    warnings.showwarning = lambda message, *_: warn(message)  # type: ignore[assignment]
    try:
        words = sys.argv[1:] if args is None else args
        command = typer.main.get_command(_app(words[0] if words else None))
        translate_help(command)
        # Left to read sys.argv itself, Typer expands wildcards on Windows.
        status = command.main(args if words else ["--help"], prog_name="forst", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED
    except _Terminated:
        return _TERMINATED
    except typer.TyperException as error:
        return _usage_error(error)
    except Exception as error:
        say(as_forst_error(error))
        return 1
    return status if isinstance(status, int) else 0


def _usage_error(error: typer.TyperException) -> int:
    context = getattr(error, "ctx", None)
    if context and error.format_message() == context.get_help():  # a group called with nothing
        print(error.format_message())
    else:
        command = context.command_path if context else "forst"
        say(translated("{mistake} See '{command} --help'.", mistake=usage_mistake(error), command=command))
    return error.exit_code


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"forst {version('forst')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Summarize Japanese council proceedings within a character limit, offline."""


def _app(chosen: str | None) -> typer.Typer:
    """The command line, with only the chosen command's module imported."""
    app = typer.Typer(
        callback=_root,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    if chosen not in COMMANDS:
        for name, summary in COMMANDS.items():
            app.command(name, help=summary)(lambda: None)
    elif hasattr(module := import_module(f"forst.cli.{chosen}"), "app"):
        app.add_typer(module.app, name=chosen)
    else:
        app.command(chosen)(getattr(module, chosen))
    return app
