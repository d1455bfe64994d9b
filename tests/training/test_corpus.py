import pytest

from forst import ForstError
from forst.training.corpus import minutes_files, sample_sentences, spoken_sentences


def minutes(path, thing, count):
    said = "".join(f"第{number}地区の{thing}について伺います。" for number in range(count))
    path.write_text(
        f"○３番（甲野太郎君）　{said}以上です。\n○市長（乙野花子君）　以上です。\n", encoding="utf-8"
    )
    return path


def test_sentences_come_once_and_without_speakers(tmp_path):
    assert spoken_sentences(minutes(tmp_path / "a.txt", "道路", 1)) == [
        "第0地区の道路について伺います。",
        "以上です。",
    ]


def test_a_sample_is_even_and_seeded(tmp_path):
    files = [minutes(tmp_path / "a.txt", "道路", 100), minutes(tmp_path / "b.txt", "公園", 10)]
    sample = sample_sentences(files, 20, seed=0)
    assert sum("公園" in sentence for sentence in sample) == 10
    assert (
        sample
        == sample_sentences(minutes_files([tmp_path]), 20, seed=0)
        != sample_sentences(files, 20, seed=1)
    )


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(ForstError, match="files in this folder"):
        minutes_files([tmp_path])
