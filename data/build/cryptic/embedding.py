"""Sentence-model vectors for single words and phrases: the starting point of the meaning vectors."""

from collections import Counter

import numpy as np

from data.build.cryptic.sources import Solved
from data.build.cryptic.vocabulary import Vocabulary
from studio.cryptic.kernels.layout import Source

MODEL = "Xenova/all-MiniLM-L6-v2"


def choose_tokens(vocabulary: Vocabulary, solved: list[Solved]) -> list[str]:
    """The words and phrases that earn a vector of their own. Others are made from their words or their lemma."""
    in_clues = Counter(word.key for row in solved for word in row.clue.words)
    answers = Counter(row.answer for row in solved)
    inflected = {text for forms in vocabulary.inflections.values() for text in forms.values()}
    tokens = {word for word, count in in_clues.items() if count > 1}
    columns = (vocabulary.columns[name].tolist() for name in ("sources", "frequency", "size"))
    for entry, text, source, frequency, size in zip(vocabulary.entries, vocabulary.spellings, *columns, strict=True):
        both = source & Source.WORDNET and source & (Source.MOBY | Source.CROSSWORDS)
        if text in inflected:
            wanted = answers[entry] > 2 or (frequency >= 13 and " " not in text)
        elif " " in text:
            wanted = answers[entry] > 1 or (both and (answers[entry] or source & Source.MOBY))
        else:
            wanted = answers[entry] or both or (source and frequency >= 12) or size <= 50
        if wanted:
            tokens.add(text)
    return sorted(tokens)


def embed(texts: list[str]) -> np.ndarray:
    """A unit vector for each text."""
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    settings = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    settings.padding = None
    tokenizer = settings.compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"), options)
    pieces = [list(tokenizer.encode(text).ids) for text in texts]
    lengths = np.array([len(ids) for ids in pieces])
    vectors = np.zeros((len(texts), 384), np.float32)
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        for batch in np.array_split(rows, len(rows) // 128 + 1):
            ids = np.array([pieces[row] for row in batch])
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[batch] = session.run(None, inputs)[0].mean(axis=1)
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float16)
