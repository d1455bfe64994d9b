import gettext
from pathlib import Path
from string import Formatter

import pytest
import typer
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from forst.cli.main import _app, main

ROOT = Path(__file__).parents[2]
CATALOGUE = ROOT / "resources" / "locale" / "ja" / "LC_MESSAGES" / "forst.po"
# All that digest, render and summarize can reach.
SOURCES = """
*.py discourse/*.py documents/*.py minutes/**/*.py summary/**/*.py text/*.py syntax/[bcgp]*.py
cli/batch.py cli/digest.py cli/formats.py cli/main.py cli/messages.py cli/overwriting.py cli/render.py
cli/summarize.py cli/usage.py
"""
KEYWORDS = dict.fromkeys(("ForstError", "TooLongError", "caution", "translated", "later"))


def messages():
    found = ["Arguments", "Options", "Commands", "default: {default}", "required"]  # Typer looks these up
    for path in sorted(path for pattern in SOURCES.split() for path in (ROOT / "forst").glob(pattern)):
        found += [message for _, message, _, _ in extract_from_file("python", path, KEYWORDS)]
    for name in (None, "digest", "render", "summarize"):
        group = typer.main.get_command(_app(name))
        for command in (group, *group.commands.values()):
            found += [command.help, *(parameter.help for parameter in command.params)]
    return list(dict.fromkeys(filter(None, found)))


def fields(message):
    return {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(message) if name}


def test_every_message_is_translated_and_compiled_with_its_fields():
    with CATALOGUE.open("rb") as source, CATALOGUE.with_suffix(".mo").open("rb") as compiled:
        written, catalogue = (
            {each.id: each.string for each in read_po(source) if each.id},
            gettext.GNUTranslations(compiled),
        )
    assert written.keys() == set(messages())
    for message, japanese in written.items():
        assert catalogue.gettext(message) == japanese != message
        assert fields(japanese) == fields(message)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["digest", "--help"], "議員ごと"),
        (["render", "--help"], "使い方: forst render"),
        (["summarize", "--help"], "オプション:"),
        (["summarize", "absent.txt"], "読み込めません: ファイルまたはフォルダーがありません"),
        (["digest", "--limit", "0"], "値が正しくありません"),
        (["render", "--colour"], "--colour というオプションはありません"),
    ],
)
def test_a_japanese_locale_gets_japanese(monkeypatch, capsys, words, said):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    main(words)
    assert said in "".join(capsys.readouterr())
