from rich.console import Console

import forst

PASSAGE = (
    "放置自転車は年々増えており、歩行者の妨げになっているとの声を市民から数多くいただいております。"
    "また、駅前に<b>駐輪場を整備しました。"
)


def test_it_tells_what_was_kept_cut_and_rewritten():
    explanation = forst.explain(PASSAGE.replace("<b>", ""), 20)
    [sentence] = [each for each in explanation.sentences if each.chosen]
    assert [(each.source, each.status, each.rules) for each in sentence.bunsetsu] == [
        ("また、", "cut", ("connective or apology",)),
        ("駅前に", "kept", ()),
        ("駐輪場を", "kept", ("argument",)),
        ("整備しました。", "rewritten", ("plain form",)),
    ]
    assert all(0 < each.score < 1 for each in explanation.sentences)
    assert [PASSAGE.replace("<b>", "")[slice(*span)] for span in explanation.spans] == [
        "駅前に駐輪場を整備しました。"
    ]


def test_a_notebook_gets_html_in_which_text_stays_text():
    html = forst.explain(PASSAGE, 25)._repr_html_()
    assert "&lt;b&gt;" in html
    assert "<b>" not in html
    assert "整備した。" in html


def test_a_terminal_gets_colour():
    console = Console(force_terminal=True, color_system="standard", width=200)
    with console.capture() as captured:
        console.print(forst.explain(PASSAGE, 25))
    assert "\x1b[33m" in captured.get()
    assert "整備しました。 → 整備した。" in captured.get()


def test_confidence_is_higher_for_prepared_speech_than_for_talk():
    talk = "それで、そこらへんの、何というか、橋とかの話なんですけれども、"
    talk += "どうなのかなというか、そういうところです。"
    assert (
        0
        <= forst.explain(talk, 30).confidence
        < 0.5
        < forst.explain(PASSAGE.replace("<b>", ""), 30).confidence
        <= 1
    )


def test_a_bare_subject_has_no_confidence_and_the_paper_method_gives_none():
    assert forst.explain("給食費を来年度から無償化する考えはございません。", 12).confidence == 0
    assert forst.explain(PASSAGE, method="paper").confidence is None
