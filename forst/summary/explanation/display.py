"""An explanation in colour: for a terminal, and for a notebook."""

from typing import TYPE_CHECKING

from forst.resources import resource
from forst.summary.explanation.report import Explanation

if TYPE_CHECKING:
    from rich.console import RenderableType

_STYLES = {"kept": "green", "rewritten": "yellow", "cut": "dim"}


def for_terminal(explanation: Explanation) -> "RenderableType":
    from rich.console import Group
    from rich.text import Text

    lines = [Text(explanation.summary, style="bold")]
    for sentence in explanation.sentences:
        heading = f"\n{'*' if sentence.chosen else ' '} {sentence.score:5.2f}  {sentence.role:9}  "
        lines.append(Text.assemble((heading, "cyan"), (sentence.source, "" if sentence.chosen else "dim")))
        for each in sentence.bunsetsu if sentence.chosen else ():
            change = f" → {each.text}" if each.status == "rewritten" else ""
            rules = f"  ({'; '.join(each.rules)})" if each.rules else ""
            line = f"  {each.score:5.2f}  {each.status:9}  {each.source}{change}"
            lines.append(Text.assemble((line, _STYLES[each.status]), (rules, "dim")))
    return Group(*lines)


def as_html(explanation: Explanation) -> str:
    from jinja2 import Template

    source = resource("explanation.html.jinja").read_text(encoding="utf-8")
    return str(Template(source, autoescape=True, trim_blocks=True).render(explanation=explanation))
