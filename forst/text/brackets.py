"""Which brackets of a text pair up."""

import re

OPENERS = "「『（(〔［[【〈《“｢"
CLOSERS = "」』）)〕］]】〉》”｣"
# Minutes mix the two widths of parenthesis.
_FAMILY = dict(zip(OPENERS + CLOSERS, "「『（（〔［［【〈《“「" * 2, strict=True))
_BRACKET = re.compile(f"[{re.escape(''.join(_FAMILY))}]")


def bracket_pairs(text: str) -> list[tuple[int, int]]:
    """The positions of each opener and its closer. A bracket without a partner is in no pair."""
    pairs = []
    unclosed: dict[str, list[int]] = {}
    for bracket in _BRACKET.finditer(text):
        openers = unclosed.setdefault(_FAMILY[bracket[0]], [])
        if bracket[0] in OPENERS:
            openers.append(bracket.start())
        elif openers:
            pairs.append((openers.pop(), bracket.start()))
    return pairs


def stray_brackets(text: str) -> list[int]:
    """The positions of the brackets that have no partner."""
    paired = {position for pair in bracket_pairs(text) for position in pair}
    return [bracket.start() for bracket in _BRACKET.finditer(text) if bracket.start() not in paired]
