"""Fetches a small chat model and converts it for llama.cpp, whose conda-forge build has no converter.

Run as `python -m tests.integration.small_model OUT.gguf`. It handles what this one model is: a Llama with a
byte-level BPE tokenizer and bfloat16 weights in one safetensors file.
"""

import json
import os
import struct
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"


def fetch(file):
    return Path(hf_hub_download(NAME, file))


def fetch_json(file):
    return json.loads(fetch(file).read_bytes())


def describe_network(writer, config):
    for add, key in (
        (writer.add_vocab_size, "vocab_size"),
        (writer.add_context_length, "max_position_embeddings"),
        (writer.add_embedding_length, "hidden_size"),
        (writer.add_feed_forward_length, "intermediate_size"),
        (writer.add_block_count, "num_hidden_layers"),
        (writer.add_head_count, "num_attention_heads"),
        (writer.add_head_count_kv, "num_key_value_heads"),
        (writer.add_layer_norm_rms_eps, "rms_norm_eps"),
        (writer.add_rope_freq_base, "rope_theta"),
        (writer.add_bos_token_id, "bos_token_id"),
        (writer.add_eos_token_id, "eos_token_id"),
    ):
        add(config[key])


def describe_tokenizer(writer):
    tokenizer = fetch_json("tokenizer.json")
    by_id = {id: token for token, id in tokenizer["model"]["vocab"].items()}
    types = [gguf.TokenType.NORMAL] * len(by_id)
    for added in tokenizer["added_tokens"]:
        if added["special"]:
            types[added["id"]] = gguf.TokenType.CONTROL
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([by_id[id] for id in range(len(by_id))])
    writer.add_token_types(types)
    writer.add_token_merges(
        [" ".join(pair) if isinstance(pair, list) else pair for pair in tokenizer["model"]["merges"]]
    )
    writer.add_add_bos_token(False)
    writer.add_chat_template(fetch_json("tokenizer_config.json")["chat_template"])


def weights():
    with fetch("model.safetensors").open("rb") as file:
        (length,) = struct.unpack("<Q", file.read(8))
        for name, entry in json.loads(file.read(length)).items():
            if name != "__metadata__":
                assert entry["dtype"] == "BF16", entry
                start, end = entry["data_offsets"]
                file.seek(8 + length + start)
                raw = np.frombuffer(file.read(end - start), np.uint8)
                yield name, gguf.dequantize(raw, gguf.GGMLQuantizationType.BF16).reshape(entry["shape"])


def interleave(matrix, head_size):
    """Transformers rotates a head's first half against its second; llama.cpp rotates neighbouring rows."""
    rows = np.arange(len(matrix))
    place = rows % head_size
    return matrix[rows - place + place // 2 + place % 2 * (head_size // 2)]


def convert(target):
    config = fetch_json("config.json")
    partial = f"{target}.{os.getpid()}"
    writer = gguf.GGUFWriter(partial, "llama")
    describe_network(writer, config)
    describe_tokenizer(writer)
    names = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, values in weights():
        rotated = ".q_proj." in name or ".k_proj." in name
        tensor = interleave(values, config["hidden_size"] // config["num_attention_heads"]) if rotated else values
        kind = gguf.GGMLQuantizationType.Q8_0 if tensor.ndim > 1 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names[name.removesuffix(".weight")] + ".weight", gguf.quantize(tensor, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    os.replace(partial, target)


if __name__ == "__main__":
    convert(sys.argv[1])
