from pathlib import Path

import pytest
import typer

from forst import Summarizer
from forst.cli.options import with_summarizer


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        ("", {}),
        ("--style verbatim --model m.npz", {"style": "verbatim", "model": Path("m.npz")}),
        ("--parser p.npz --vectors v.bin", {"parser": "p.npz", "vectors": Path("v.bin")}),
        ("--method paper --lambda 0.5", {"method": "paper", "mmr_lambda": 0.5}),
        ("--method paper --no-precompress", {"method": "paper", "precompress": False}),
        ("--method paper --no-mmr", {"method": "paper", "mmr": False}),
        ("--method paper --no-key-expressions", {"method": "paper", "key_expressions": False}),
    ],
)
def test_options_become_a_summarizer(line, settings):
    app, seen = typer.Typer(), []

    @app.command()
    @with_summarizer
    def command(summarizer: Summarizer, word: str, limit: int = 50) -> None:
        seen.append((summarizer, word, limit))

    app(["own", *line.split()], standalone_mode=False)
    assert seen == [(Summarizer(**settings), "own", 50)]
