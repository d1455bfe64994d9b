from rich.console import Console

import forst

PASSAGE = (
    "放置自転車は年々増えており、歩行者の妨げになっているとの声を市民から数多くいただいております。"
    "また、駅前に<b>駐輪場を整備してまいります。"
)


def test_it_tells_what_was_kept_cut_and_rewritten():
    explanation = forst.explain(PASSAGE.replace("<b>", ""), 20)
    [sentence] = [each for each in explanation.sentences if each.chosen]
    assert [(each.source, each.status, each.rules) for each in sentence.bunsetsu] == [
        ("また、", "cut", ("connective",)),
        ("駅前に", "kept", ("argument",)),
        ("駐輪場を", "kept", ("argument",)),
        ("整備してまいります。", "rewritten", ("plain form",)),
    ]
    assert sentence.score > explanation.sentences[0].score
    assert [PASSAGE.replace("<b>", "")[slice(*span)] for span in explanation.spans] == [
        "駅前に駐輪場を整備してまいります。"
    ]


def test_a_notebook_gets_html_in_which_text_stays_text():
    html = forst.explain(PASSAGE, 25)._repr_html_()
    assert "&lt;b&gt;" in html
    assert "<b>" not in html
    assert "整備していく。" in html


def test_a_terminal_gets_colour():
    console = Console(force_terminal=True, color_system="standard", width=200)
    with console.capture() as captured:
        console.print(forst.explain(PASSAGE, 25))
    assert "\x1b[33m" in captured.get()
    assert "整備してまいります。 → 整備していく。" in captured.get()
