"""Writes a Llama-family safetensors folder as one GGUF file: FOLDER OUT.gguf NAME [QUANTISATION].

Prints the fraction done, a line a tensor. A refusal is one sentence on standard error.
"""

import json
import math
import sys
from pathlib import Path

import gguf
import numpy as np
from gguf.utility import SafetensorsLocal

from convert_vocabulary import add_vocabulary

Type = gguf.GGMLQuantizationType


def read_values(tensor):
    span = tensor.data_range
    raw = np.fromfile(span.filename, dtype=np.uint8, count=span.size, offset=span.offset)
    if raw.size != span.size:
        sys.exit(f"{span.filename.name} is cut short.")
    if tensor.dtype not in ("F32", "F16", "BF16"):
        sys.exit(f"Its weights are already quantised ({tensor.dtype}).")
    return gguf.dequantize(raw.reshape(*tensor.shape[:-1], -1), Type[tensor.dtype])


def interleave_rotary_halves(values, heads):
    """Transformers keeps each head's two rotary halves apart; llama.cpp wants them in pairs."""
    return values.reshape(heads, 2, -1, *values.shape[1:]).swapaxes(1, 2).reshape(values.shape)


def llama3_frequency_divisors(rope, theta, head_size):
    wavelengths = 2 * math.pi * theta ** (np.arange(0, head_size, 2) / head_size)
    turns = rope["original_max_position_embeddings"] / wavelengths
    low, high = rope["low_freq_factor"], rope["high_freq_factor"]
    unscaled = np.clip((turns - low) / (high - low), 0, 1)
    return (1 / (unscaled + (1 - unscaled) / rope["factor"])).astype(np.float32)


def add_shape(writer, config, heads):
    head_size = config.get("head_dim") or config["hidden_size"] // heads["q"]
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    theta = float(rope.get("rope_theta") or config.get("rope_theta") or 10000)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q"])
    writer.add_head_count_kv(heads["k"])
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base(theta)
    scaling = rope.get("rope_type") or rope.get("type") or "default"
    if scaling == "linear":
        writer.add_rope_scaling_type(gguf.RopeScalingType.LINEAR)
        writer.add_rope_scaling_factor(rope["factor"])
    elif scaling == "llama3":
        writer.add_tensor("rope_freqs.weight", llama3_frequency_divisors(rope, theta, head_size))
    elif scaling != "default":
        sys.exit(f"Its position scaling, {scaling}, is not supported.")


def convert(folder, target, name, quantisation="Q8_0"):
    config = json.loads((folder / "config.json").read_bytes())
    heads = {"q": config["num_attention_heads"]}
    heads["k"] = config.get("num_key_value_heads") or heads["q"]
    # Spooling tensors to disk keeps memory at one tensor, whatever the model's size.
    writer = gguf.GGUFWriter(target, "llama", use_temp_file=True)
    writer.add_name(name)
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantisation}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    add_shape(writer, config, heads)
    add_vocabulary(writer, folder, config["vocab_size"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    tensors = {
        source: tensor
        for shard in sorted(folder.glob("model*.safetensors"))
        for source, tensor in SafetensorsLocal(shard).tensors.items()
        if not source.endswith("rotary_emb.inv_freq")
    }
    for done, (source, tensor) in enumerate(tensors.items(), 1):
        known_as = names.get_name(source, try_suffixes=(".weight", ".bias"))
        if known_as is None:
            sys.exit(f"Its tensor {source} is not part of a Llama model.")
        values = read_values(tensor)
        for projection, count in heads.items():
            if f".attn_{projection}." in known_as:
                values = interleave_rotary_halves(values, count)
        kind = Type[quantisation] if known_as.startswith("blk.") else Type.Q8_0
        if values.ndim == 1 or values.shape[-1] % gguf.GGML_QUANT_SIZES[kind][0]:
            kind = Type.F32
        writer.add_tensor(known_as, gguf.quantize(values, kind), raw_dtype=kind)
        print(done / len(tensors), flush=True)

    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(Path(sys.argv[1]), *sys.argv[2:])
