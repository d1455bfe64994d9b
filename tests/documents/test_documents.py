"""The example minutes as PDF, Word and Excel, made here."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from forst import ForstError, read_minutes
from forst.cli.main import main
from forst.documents import office, pdf, read_passage
from forst.errors import ForstWarning
from forst.minutes.reader import parse_minutes

ROOT = Path(__file__).parents[2]
SPEECHES = read_minutes(ROOT / "examples" / "minutes.txt").speeches
LINES = [line for each in SPEECHES for line in f"○{each.speaker}　{each.text}".split("\n")]
PICTURE = "BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 00> EI"


def heard(minutes):
    return [(each.name, each.kind, "".join(each.text.split())) for each in minutes.speeches]


CLEAN = heard(parse_minutes("\n".join(LINES)))


@pytest.fixture
def saved(tmp_path):
    def saved(content):
        if not isinstance(content, bytes):
            content.save(file := io.BytesIO())
            content = file.getvalue()
        (tmp_path / "a").write_bytes(content)
        return tmp_path / "a"

    return saved


def shown(text, x, y, font="H"):
    return f"BT /{font} 10 Tf {x} {y} Td <{text.encode('utf-16-be').hex()}> Tj ET "


def pdf_of(pages, trailer=""):
    """In a standard Japanese font, which need not be embedded. PDFium rebuilds the missing index."""
    glyphs = (
        "<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>"
        "/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6/Ascent 880/Descent -120>>>>"
    )
    fonts = "".join(
        f"/{way}<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-{way}/DescendantFonts[{glyphs}]>>"
        for way in "HV"
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]"
            f"/Resources<</Font<<{fonts}>>>>/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def printed(width, place, per_page=20):
    lines = [line[at : at + width] for line in LINES for at in range(0, len(line), width)]
    return [
        shown("甲乙市議会　六月の記録", 60, 810)
        + "".join(place(line, row) for row, line in enumerate(lines[first : first + per_page]))
        + shown(str(first // per_page + 1), 290, 20)
        for first in range(0, len(lines), per_page)
    ]


PRINTS = {
    "one column": (40, lambda line, row: shown(line, 60, 780 - 16 * row)),
    "two columns": (22, lambda line, row: shown(line, 40 + 270 * (row // 10), 780 - 16 * (row % 10))),
    "vertical": (40, lambda line, row: shown(line, 540 - 18 * row, 780, "V")),
    "vertical, a character at a time": (
        40,
        lambda line, row: "".join(shown(each, 540 - 18 * row, 780 - 10 * at) for at, each in enumerate(line)),
    ),
}


@pytest.mark.parametrize("layout", PRINTS)
def test_pdf(saved, layout):
    assert heard(read_minutes(saved(pdf_of(printed(*PRINTS[layout]))))) == CLEAN


def test_a_pdf_whose_speakers_have_a_column_of_their_own(saved):
    rows = [
        ("議長", "これより一般質問を行います。発言を許します。"),
        ("甲野議員", "町内の橋の点検は、全て終わったのか伺います。"),
        ("町長", "十二の橋の全てで、点検を終えております。"),
    ]
    page = "".join(
        shown(row[column], 40 + 100 * column, 780 - 40 * at)
        for column in (0, 1)
        for at, row in enumerate(rows)
    )
    assert [(each.speaker, each.text) for each in read_minutes(saved(pdf_of([page]))).speeches] == rows


def test_pdfs_that_cannot_be_read_whole_say_why(saved, monkeypatch):
    pages = printed(*PRINTS["one column"])
    with pytest.raises(ForstError, match=r"no text.*OCR"):
        read_minutes(saved(pdf_of([PICTURE])))
    with pytest.warns(ForstWarning, match="were not read: 1$"):
        read_minutes(saved(pdf_of([PICTURE, *pages])))
    with pytest.raises(ForstError, match="locked with a password"):
        read_minutes(
            saved(
                pdf_of(
                    pages,
                    f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>",
                )
            )
        )
    monkeypatch.setattr(pdf, "MAX_PAGES", 2)
    with pytest.raises(ForstError, match="the limit is 2"):
        read_minutes(saved(pdf_of(pages)))


def test_word_paragraphs_and_a_table(saved):
    paragraphs, table = docx.Document(), docx.Document()
    paragraphs.add_table(1, 2).rows[0].cells[0].text = "出席議員"
    for line in LINES:
        paragraphs.add_paragraph(line)
    table.add_paragraph("令和６年６月10日（月曜日）")
    for row, speech in zip(table.add_table(len(SPEECHES), 2).rows, SPEECHES, strict=True):
        row.cells[0].text, row.cells[1].text = speech.speaker, speech.text
    assert heard(read_minutes(saved(paragraphs))) == heard(read_minutes(saved(table))) == CLEAN
    assert read_minutes(saved(table)).speeches[0].date == "2024-06-10"


def test_a_cell_of_several_speakers_is_refused(saved):
    document = docx.Document()
    [row] = document.add_table(1, 2).rows
    row.cells[0].text, row.cells[1].text = (
        "甲野議員\n\n町長",
        "橋の点検は終わりましたか。\n全て終えております。",
    )
    with pytest.raises(ForstError, match="row 1: one cell lists several speakers"):
        read_minutes(saved(document))


def test_what_word_has_struck_out_was_not_said(saved, capsys):
    document = docx.Document()
    paragraph = document.add_paragraph("空き家は")
    paragraph.add_run("九").font.strike = True
    for change in (
        "<w:del {}><w:r><w:delText>八</w:delText></w:r></w:del>",
        "<w:moveFrom {}><w:r><w:t>七</w:t></w:r></w:moveFrom>",
        "<w:ins {}><w:r><w:t>四十</w:t></w:r></w:ins>",
        "<w:r {}><w:ruby><w:rt><w:r><w:t>けん</w:t></w:r></w:rt>"
        "<w:rubyBase><w:r><w:t>件</w:t></w:r></w:rubyBase></w:ruby></w:r>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run("あります。")
    assert main(["summarize", str(saved(document))]) == 0
    assert capsys.readouterr().out == "空き家は40件ある。\n"


def test_excel(saved):
    book = openpyxl.Workbook()
    for row in (["会議録"], [], ["発言者", "発言内容"]):
        book.active.append(row)
    for speech in SPEECHES:
        book.active.append(
            [speech.speaker, CellRichText(TextBlock(InlineFont(strike=True), "取消"), speech.text)]
        )
    book.create_sheet().append(["○市長", "下書きです。"])
    book.worksheets[1].sheet_state = "hidden"
    assert heard(read_minutes(saved(book))) == CLEAN


def test_an_archive_that_unpacks_past_the_limit_is_not_unpacked(saved, monkeypatch):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(2_000_000))
    monkeypatch.setattr(office, "MAX_DOCUMENT", 1_000_000)
    with pytest.raises(ForstError, match="unpacks to more than the limit of 1 MB"):
        read_minutes(saved(file.getvalue()))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "(.doc); save it as .docx"),
        (b"\xd0\xcf\x11\xe0" + "DocumentText".encode("utf-16-le"), "(.jtd)"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"{\\rtf1 a}", "(.rtf)"),
        (b"From: <Saved by Blink>\r\nSubject: a\r\n b\r\nMIME-Version: 1.0\r\n", "(.mht"),
        (b"MIME-Version: 1.0\r\n", "(.mht"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0", "Git LFS"),
    ],
)
@pytest.mark.parametrize("command", ["digest", "summarize"])
def test_other_formats_are_named(saved, capsys, command, content, cause):
    assert main([command, str(saved(content))]) == 1
    assert cause in capsys.readouterr().err


def test_summarizing_text_imports_no_reader():
    program = (
        "import sys; from forst.cli.main import main; main(['summarize', 'examples/passage.txt']); "
        "print({'pypdfium2', 'docx', 'openpyxl', 'selectolax', 'forst.minutes'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).endswith(b"set()\n")


def test_a_pdf_loses_what_is_struck_out_and_keeps_what_is_underlined(saved):
    struck, underlined = "110 783.5 m 140 783.5 l S ", "140 778.5 m 180 778.5 l S "
    page = shown("空き家は、三十件四十二件です。", 60, 780) + struck + underlined
    assert "".join(read_passage(saved(pdf_of([page]))).split()) == "空き家は、四十二件です。"


def test_a_label_that_is_centred_in_its_row(saved):
    rows = {
        "３番": "橋の点検は、町の全域ですでに終わっているのかどうかを、" * 2,
        "町長": "点検は、町にある十二の橋の全てについて昨年の秋までに、" * 2,
    }
    page = "".join(
        shown(label, 40, top - 16)
        + "".join(
            shown(line, 140, top - 16 * at) for at, line in enumerate((words[:27], words[27:], "以上です。"))
        )
        for top, (label, words) in zip((780, 720), rows.items(), strict=True)
    )
    speeches = read_minutes(saved(pdf_of([page]))).speeches
    assert {each.speaker: each.text for each in speeches} == {
        label: f"{words}以上です。" for label, words in rows.items()
    }


def test_words_numbering_header_and_text_boxes(saved):
    document, w = docx.Document(), nsdecls("w")
    document.sections[0].header.paragraphs[0].text = "令和６年第２回定例会会議録　令和６年６月10日（月）"
    for number, (label, words) in enumerate({"問": "橋は直しますか。", "答": "直し"}.items(), 90):
        level = f'<w:lvl w:ilvl="0"><w:lvlText w:val="{label}%1"/></w:lvl>'
        for element in (
            f'<w:abstractNum {w} w:abstractNumId="{number}">{level}</w:abstractNum>',
            f'<w:num {w} w:numId="{number}"><w:abstractNumId w:val="{number}"/></w:num>',
        ):
            document.part.numbering_part.element.append(parse_xml(element))
        paragraph = document.add_paragraph(words)
        paragraph._p.get_or_add_pPr().append(parse_xml(f'<w:numPr {w}><w:numId w:val="{number}"/></w:numPr>'))
    paragraph.add_run()._r.append(
        parse_xml(f"<w:txbxContent {w}><w:p><w:r><w:t>資料１</w:t></w:r></w:p></w:txbxContent>")
    )
    paragraph.add_run("ません。")
    speeches = read_minutes(saved(document)).speeches
    assert [(each.kind, each.text) for each in speeches] == [
        ("member", "橋は直しますか。"),
        ("official", "直しません。"),
    ]
    assert speeches[0].date == "2024-06-10"


def test_records_are_no_passage(saved):
    with pytest.raises(ForstError, match="JSON or XML"):
        read_passage(saved(b'{"message": "an error"}'))
