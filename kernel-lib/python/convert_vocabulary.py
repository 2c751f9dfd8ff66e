"""Copies a model's tokenizer.json into GGUF metadata."""

import json
import re
import sys

import gguf
from gguf import TokenType

LLAMA3_SPLIT = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
# llama.cpp knows each way of splitting text by a name. A wrong guess would garble every prompt.
SPLITTERS = {
    ("ByteLevel",): "gpt-2",
    ("Digits", "ByteLevel"): "smollm",
    (LLAMA3_SPLIT, "ByteLevel"): "llama-bpe",
}


def splitter_name(tokenizer):
    splitter = tokenizer.get("pre_tokenizer") or {}
    steps = splitter.get("pretokenizers", [splitter])
    shape = tuple(step.get("pattern", {}).get("Regex") or step.get("type") for step in steps)
    return SPLITTERS.get(shape) or sys.exit("Its tokenizer splits text in an unsupported way.")


def merge_scores(model, tokens):
    """SentencePiece merges the best-scoring pair first, so an earlier merge scores higher."""
    ranks = {}
    for rank, pair in enumerate(model["merges"]):
        ranks.setdefault("".join(pair.split(" ") if isinstance(pair, str) else pair), rank)
    return [-float(ranks.get(token, len(model["merges"]))) for token in tokens]


def add_vocabulary(writer, folder, size):
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    model = tokenizer["model"]
    if model.get("type") != "BPE":
        sys.exit(f"Its tokenizer, {model.get('type')}, is not supported.")
    sentencepiece = bool(model.get("byte_fallback"))

    entries = [(f"[PAD{index}]", TokenType.UNUSED) for index in range(size)]
    for text, index in model["vocab"].items():
        is_byte = sentencepiece and re.fullmatch(r"<0x[0-9A-F]{2}>", text)
        entries[index] = (text, TokenType.BYTE if is_byte else TokenType.NORMAL)
    for added in tokenizer.get("added_tokens", []):
        kind = TokenType.CONTROL if added["special"] else TokenType.USER_DEFINED
        entries[added["id"]] = (added["content"], kind)
    tokens = [text for text, _ in entries]

    writer.add_tokenizer_model("llama" if sentencepiece else "gpt2")
    writer.add_tokenizer_pre("default" if sentencepiece else splitter_name(tokenizer))
    writer.add_token_list(tokens)
    writer.add_token_types([kind for _, kind in entries])
    if sentencepiece:
        writer.add_token_scores(merge_scores(model, tokens))
    gguf.SpecialVocab(folder, load_merges=not sentencepiece, n_vocab=size).add_to_gguf(writer)
