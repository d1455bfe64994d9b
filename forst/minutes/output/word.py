"""A digest as a Word document for the printer, and after it the clerk's list of what to check."""

import io
from collections.abc import Sequence
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.marks import NOTICE
from forst.minutes.output import outline
from forst.minutes.output.outline import Member, Sitting, name_of

_SERIF, _SANS = "游明朝", "游ゴシック"
_INK, _BLUE, _GREY = RGBColor(0, 0, 0), RGBColor(0x17, 0x52, 0x7F), RGBColor(0x55, 0x55, 0x55)
_SIZE = 10.5  # points
# A style's font, size, colour, and space before.
_STYLES = {
    "Normal": (_SERIF, _SIZE, _INK, 0),
    "Title": (_SANS, 20, _BLUE, 0),
    "Heading 1": (_SANS, 14, _INK, 14),
    "Heading 2": (_SANS, 13, _BLUE, 16),
    "Heading 3": (_SANS, 11.5, _BLUE, 9),
    "Heading 4": (_SANS, _SIZE, _INK, 5),
    "問": (_SERIF, _SIZE, _INK, 0),
    "答": (_SERIF, _SIZE, _INK, 0),
    "注記": (_SANS, 8.5, _GREY, 0),
}
_SPEAKER, _TAG = "発言者", "答弁の姿勢"  # character styles, so that all can be restyled or removed at once
_FOR_THE_CLERK = "編集用の控え（印刷には含めません）"
_TO_CHECK = "原文との照合が必要な要約"


def word_file(exchanges: Sequence[Exchange[Side]]) -> bytes:
    document, sittings = _new_document(), outline.outline(exchanges)
    document.add_heading(outline.HEADING, 0)
    document.add_paragraph(NOTICE if exchanges else outline.NO_QUESTIONS, "注記")
    for sitting in sittings:
        if sitting.heading:
            document.add_heading(sitting.heading, 1)
        for member in [each for each in sitting.members if any(each.page())]:
            document.add_heading(member.name, 2)
            for section, exchange in member.page():
                if section:
                    document.add_heading(section, 3)
                _add_exchange(document, exchange, section)
    _add_notes(document, sittings)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _add_exchange(document: Any, exchange: Exchange[Side], above: str = "") -> None:
    if (heading := outline.heading_of(exchange)) != above:
        document.add_heading(heading, 4)
    _marked(document, "問").add_run(exchange.question.summary or outline.NO_SUMMARY)
    for answer in exchange.answers:
        _add_answer(document, answer, answer.summary or outline.NO_SUMMARY)
    if not exchange.answers:
        _marked(document, "答").add_run(f"（{outline.UNANSWERED}）")


def _add_answer(document: Any, answer: Side, words: str) -> None:
    paragraph = _marked(document, "答")
    paragraph.add_run(f"{name_of(answer)}　", _SPEAKER)
    paragraph.add_run(words)
    if answer.stance:
        paragraph.add_run(f"〔{outline.STANCES[answer.stance]}〕", _TAG)
    if answer.unsure:
        paragraph.add_run(f"（{outline.UNSURE}）").bold = True


def _marked(document: Any, mark: str) -> Any:
    paragraph = document.add_paragraph(style=mark)
    paragraph.add_run(f"{mark}\t", _SPEAKER)
    return paragraph


def _add_notes(document: Any, sittings: Sequence[Sitting]) -> None:
    members = [
        (sitting, each)
        for sitting in sittings
        for each in sitting.members
        if each.left_out() or each.other_replies() or _to_check(each)
    ]
    if members:
        document.add_heading(_FOR_THE_CLERK, 1).paragraph_format.page_break_before = True
    for sitting, member in members:
        document.add_heading(f"{member.name}　{sitting.heading}" if sittings[1:] else member.name, 2)
        if doubtful := _to_check(member):
            document.add_heading(_TO_CHECK, 3)
            document.add_paragraph("、".join(doubtful))
        if member.left_out():
            document.add_heading(outline.LEFT_OUT, 3)
        for exchange in member.left_out():
            _add_exchange(document, exchange)
        if member.other_replies():
            document.add_heading(outline.OTHER_REPLIES, 3)
        for reply in member.other_replies():
            _add_answer(document, reply, reply.source)


def _to_check(member: Member) -> list[str]:
    return [
        f"{exchange.topic}（{'・'.join(marks)}）"
        for _, exchange in member.page()
        if (
            marks := [
                mark
                for mark, sides in (("問", [exchange.question]), ("答", exchange.answers))
                if any(map(outline.is_doubtful, sides))
            ]
        )
    ]


def _new_document() -> Any:
    document: Any = docx.Document()
    properties, section, styles = document.core_properties, document.sections[0], document.styles
    properties.title, properties.author, properties.comments, properties.language = (
        outline.HEADING,
        "",
        "",
        "ja-JP",
    )
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(22)
    styles.element.find(f".//{qn('w:lang')}").set(qn("w:eastAsia"), "ja-JP")  # or kanji get Chinese shapes
    for name, (font, size, colour, space) in _STYLES.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        _set_font(style, font, size, colour, is_bold=name.startswith(("Title", "Heading")))
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(space), Pt(2), Pt(size * 1.55)
        if name in ("問", "答"):
            layout.left_indent, layout.first_line_indent = Pt(2 * size), Pt(-2 * size)
            layout.keep_together, layout.keep_with_next = True, name == "問"
    _set_font(styles.add_style(_SPEAKER, WD_STYLE_TYPE.CHARACTER), _SANS, _SIZE, _INK, is_bold=True)
    _set_font(styles.add_style(_TAG, WD_STYLE_TYPE.CHARACTER), _SANS, 9, _BLUE, is_bold=False)
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    return document


def _set_font(style: Any, font: str, size: float, colour: RGBColor, *, is_bold: bool) -> None:
    style.font.size, style.font.bold, style.font.italic, style.font.color.rgb = (
        Pt(size),
        is_bold,
        False,
        colour,
    )
    fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
    fonts.attrib.clear()  # the template's theme fonts would prevail
    for script in ("ascii", "hAnsi", "eastAsia"):
        fonts.set(qn(f"w:{script}"), font)
