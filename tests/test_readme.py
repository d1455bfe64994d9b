import doctest
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.mark.parametrize("name", ["README.md", "README.ja.md"])
def test_the_output_shown_is_real(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile(name, module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
