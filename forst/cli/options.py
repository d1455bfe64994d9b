"""Options that several commands share, the Summarizer's settings above all."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

if TYPE_CHECKING:
    from forst.summary.summarizer import Summarizer

ParserName = Annotated[
    str, Option(metavar="NAME", help="builtin, cabocha, ginza, or a file written by 'forst train parser'.")
]
MinutesFile = Annotated[
    Path | None, Option(metavar="FILE", help="The minutes to find passages in (NTCIR-15, -16 and -17).")
]
RolesFile = Annotated[
    Path | None, Option(metavar="FILE", help="A role2name.json that says who held each role (NTCIR-15).")
]
AnswerLimit = Annotated[
    int | None,
    Option(
        "--limit", "-n", min=1, help="The most characters in an NTCIR-16 or -17 summary; 100 if not given."
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON in place of the table.")]
NoNumbers = Annotated[
    bool, Option("--no-numbers", help="Score without the 〔1〕〔2〕 that number sub-questions.")
]


def _summarizer(
    method: Annotated[
        Literal["learned", "paper"], Option(help="Trained weights, or the Forst slides' method as published.")
    ] = "learned",
    style: Annotated[
        Literal["newsletter", "verbatim"] | None,
        Option(
            help="Rewrite as 議会だより do, or only delete. By default, learned rewrites and paper does not."
        ),
    ] = None,
    parser: ParserName = "builtin",
    vectors: Annotated[
        Path | None, Option(metavar="FILE", help="Word vectors to use in place of the shipped ones.")
    ] = None,
    model: Annotated[
        Path | None, Option(metavar="FILE", help="A model written by 'forst train ranker'.")
    ] = None,
    mmr_lambda: Annotated[
        float, Option("--lambda", min=0, max=1, help="The paper method's λ in MMR.")
    ] = 0.15,
    no_precompress: Annotated[
        bool, Option("--no-precompress", help="Ablation: do not compress sentences before ranking them.")
    ] = False,
    no_mmr: Annotated[bool, Option("--no-mmr", help="Ablation: choose bunsetsu by depth alone.")] = False,
    no_key_expressions: Annotated[
        bool, Option("--no-key-expressions", help="Ablation: give key expressions no priority.")
    ] = False,
) -> "Summarizer":
    from forst.summary.summarizer import Summarizer

    return Summarizer(
        method=method,
        style=style,
        parser=parser,
        vectors=vectors,
        model=model,
        mmr_lambda=mmr_lambda,
        precompress=not no_precompress,
        mmr=not no_mmr,
        key_expressions=not no_key_expressions,
    )


def with_summarizer(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's `summarizer` parameter with the options that configure one.

    @with_summarizer
    def digest(summarizer: "Summarizer", files: Inputs = None, output: Output = None) -> None: ...
    """
    settings = inspect.signature(_summarizer).parameters
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "summarizer"]
    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *settings.values())]

    @wraps(command)
    def configured(**arguments: Any) -> None:
        summarizer = _summarizer(**{name: arguments.pop(name) for name in settings})
        command(summarizer=summarizer, **arguments)

    configured.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    configured.__annotations__ = {p.name: p.annotation for p in parameters}
    return configured
