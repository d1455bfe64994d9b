"""A tree as text for the terminal."""

from rich.cells import cell_len

from forst.syntax.tree import ROOT, Tree


def draw_tree(tree: Tree) -> str:
    """One bunsetsu a line, as CaboCha draws them: each D stands above the end of its head.

    The lines are ASCII because Japanese terminals disagree on the width of box-drawing characters.
    """
    heads = [bunsetsu.head for bunsetsu in tree.bunsetsu]
    first_dependent = {head: index for index, head in reversed(list(enumerate(heads)))}
    texts = [bunsetsu.text.strip() for bunsetsu in tree.bunsetsu]
    widths = [cell_len(text) + 2 * depth for text, depth in zip(texts, tree.depths(), strict=True)]
    widest = max(widths, default=0)
    lines = []
    for index, head in enumerate(heads):
        line = " " * (widest - widths[index]) + texts[index]
        if head != ROOT:
            line += "-D"
            while (head := heads[head]) != ROOT:
                line += " |" if first_dependent[head] < index else "  "
        lines.append(line.rstrip() + "\n")
    return "".join(lines)
