"""KADS on Japanese council speech, with and without keywords.

    python examples/kads_japanese.py ../shared/data WORK_FOLDER [--checkpoint retrieva-jp/t5-base-long]

Without a checkpoint it builds a very small one from the multilingual MiniLM. Needs the `kads` extra.
Run again, it goes on from where it stopped.
"""

import argparse
import json
import random
import sys
from collections import Counter
from pathlib import Path

from kads_results import log, print_table

from forst.files import read_text, write_text
from forst.kads.embedding import SENTENCE_MODEL
from forst.kads.hub import quietly
from forst.kads.model import KadsModel
from forst.kads.options import KeywordOptions, TrainingOptions
from forst.kads.pairs import Pair
from forst.kads.training import train
from forst.ntcir.items import PassageItem
from forst.ntcir.sheet import item_of, read_sheet
from forst.scoring.baselines import BASELINES
from forst.scoring.rouge import score
from forst.training.kads_data import read_pairs

LAYERS = 2
LEAST_COUNT = 5
MEASURES = {"ROUGE-1 F": "ROUGE-1-F", "ROUGE-1 recall": "ROUGE-1-R"}


def cut_tokenizer(texts):
    """MiniLM's tokenizer with only the pieces that the texts need, and those pieces' old ids."""
    from tokenizers import Tokenizer
    from transformers import PreTrainedTokenizerFast

    whole = Tokenizer.from_pretrained(SENTENCE_MODEL)
    whole.no_truncation()
    whole.no_padding()
    counts = Counter(piece for text in texts for piece in whole.encode(text).tokens)
    needed = {piece for piece, count in counts.items() if count >= LEAST_COUNT} | set("".join(counts))
    layout = json.loads(whole.to_str())
    vocabulary = layout["model"]["vocab"]
    special = {
        "bos_token": "<s>",
        "pad_token": "<pad>",
        "eos_token": "</s>",
        "unk_token": "<unk>",
    }  # ids 0 to 3
    kept = [old for old, (piece, _) in enumerate(vocabulary) if old < len(special) or piece in needed]
    layout["model"]["vocab"] = [vocabulary[old] for old in kept]
    layout["added_tokens"] = layout["added_tokens"][: len(special)]
    return PreTrainedTokenizerFast(tokenizer_object=Tokenizer.from_str(json.dumps(layout)), **special), kept


def warm_start(texts, folder):
    """An encoder and a decoder, each made of MiniLM's first layers."""
    import torch
    from transformers import BertConfig, BertLMHeadModel, BertModel, EncoderDecoderModel

    torch.manual_seed(0)
    tokenizer, kept = cut_tokenizer(texts)
    weights = BertModel.from_pretrained(SENTENCE_MODEL).state_dict()
    weights["embeddings.word_embeddings.weight"] = weights["embeddings.word_embeddings.weight"][kept]
    weights |= {name.replace(".attention.", ".crossattention."): value for name, value in weights.items()}
    size = {"vocab_size": len(kept), "num_hidden_layers": LAYERS, "pad_token_id": tokenizer.pad_token_id}
    size["attention_probs_dropout_prob"] = 0.0  # slow on a CPU
    encoder = BertModel(BertConfig.from_pretrained(SENTENCE_MODEL, **size))
    decoder = BertLMHeadModel(
        BertConfig.from_pretrained(SENTENCE_MODEL, **size, is_decoder=True, add_cross_attention=True)
    )
    for part in (encoder, decoder.bert):
        part.load_state_dict({name: weights[name] for name in part.state_dict()})
    torch.nn.init.eye_(decoder.cls.predictions.transform.dense.weight)  # MiniLM has no output layer
    network = EncoderDecoderModel(encoder=encoder, decoder=decoder)
    for config in (network.config, network.generation_config):
        config.decoder_start_token_id = tokenizer.bos_token_id
        config.eos_token_id = tokenizer.eos_token_id
        config.pad_token_id = tokenizer.pad_token_id
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def small_checkpoint(data, training, work, epochs):
    """The warm start, taught to write and to copy: given two newsletter summaries, it repeats the second."""
    newsletter = json.loads(read_text(data / "newsletter.json"))
    texts = [
        item[field]
        for item in newsletter
        for field in ("QuestionSummary", "AnswerSummary")
        if not item["Date"].startswith("2012")  # the year of both the training and the dev sheet
    ]
    if not (work / "warm" / "tokenizer.json").exists():
        with quietly():
            warm_start([*texts, *(pair.passage + pair.summaries[0] for pair in training)], work / "warm")
    generator = random.Random(0)
    pairs = [Pair(generator.choice(texts) + text, (text,)) for text in texts]
    options = TrainingOptions(
        str(work / "warm"),
        keywords=None,
        epochs=epochs,
        learning_rate=1e-3,
        input_tokens=64,
        summary_tokens=48,
    )
    train(pairs, work / "pretrained", options, report=log)
    return str(work / "pretrained")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of ntcir14/ and newsletter.json")
    parser.add_argument("work", type=Path, help="a folder for the models and their summaries")
    parser.add_argument("--checkpoint", help="a Japanese seq2seq model to start from")
    parser.add_argument("--pretraining-epochs", type=int, default=2)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--input-tokens", type=int, default=128)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    training = read_pairs(args.data / "ntcir14" / "train.json", lambda line: print(line, file=sys.stderr))
    records = read_sheet(args.data / "ntcir14" / "dev.json").records
    items = [item_of(record, PassageItem) for record in records]
    passages, limits = [item.passage for item in items], [item.limit for item in items]
    checkpoint = args.checkpoint or small_checkpoint(args.data, training, args.work, args.pretraining_epochs)
    summaries = {}
    for name, keywords in {"none": None, "keywords": KeywordOptions()}.items():
        options = TrainingOptions(
            checkpoint,
            keywords,
            args.epochs,
            input_tokens=args.input_tokens,
            summary_tokens=64,
            seed=args.seed,
        )
        train(training, args.work / name, options, report=log)
        output = args.work / f"{name}.json"
        if not output.exists():
            generated = KadsModel(args.work / name).summarize_many(passages, limits)
            write_text(output, json.dumps(generated, ensure_ascii=False, indent=0))
        summaries[name] = json.loads(read_text(output))
    summaries["tail"] = list(map(BASELINES["tail"], passages, limits))

    scores = {}
    for name, texts in summaries.items():
        found = [
            score(text, record["Summary"])["content"] for text, record in zip(texts, records, strict=True)
        ]
        scores[name] = {title: [item[key] for item in found] for title, key in MEASURES.items()}
    print_table(scores)


if __name__ == "__main__":
    main()
