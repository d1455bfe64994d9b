import pytest

torch = pytest.importorskip("torch")


def test_the_decoder_is_followed_through_the_input(transformers):
    from forst.kads.copying import _followed

    source, written = torch.tensor([[0, 5, 6, 7, 5, 8, 9]]), torch.tensor([[2, 7, 5, 8, 4]])
    places, runs = _followed(source, written)
    assert places.tolist() == [[0, 3, 4, 5, 5]]  # the second 5, as it follows 7; 4 is not copied
    assert runs[0, 3].tolist() == [0, 0, 0, 0, 0, 0, 3]


def test_small_starts_as_the_encoder_and_can_write_any_character(transformers, make_tokenizer, tmp_path):
    from forst.kads.small import small_checkpoint

    pieces = [(piece, -1.0) for piece in ["<s>", "<pad>", "</s>", "<unk>", "▁", *"道路公園を直す。"]]
    transformers.XLMRobertaTokenizer(vocab=pieces).save_pretrained(tmp_path)
    shape = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 4, "num_attention_heads": 2}
    bert = transformers.BertModel(transformers.BertConfig(vocab_size=20, layer_norm_eps=1e-5, **shape)).eval()
    bert.save_pretrained(tmp_path)

    network, tokenizer = small_checkpoint(["公園を直す。"], str(tmp_path))
    assert "道" not in tokenizer.get_vocab()
    assert tokenizer.decode(tokenizer.encode("𠮷田の道路"), skip_special_tokens=True) == "𠮷田の道路"
    assert network.limits[tokenizer.encode("50: 公園")[1]] == 50
    whole = transformers.AutoTokenizer.from_pretrained(tmp_path)
    ours, theirs = (torch.tensor([each.encode("公園を直す。")]) for each in (tokenizer, whole))
    assert torch.allclose(network.eval().model.encoder(ours)[0], bert(theirs)[0], atol=1e-5)
