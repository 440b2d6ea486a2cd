"""The flash model: what a chip's flash adds to a trace. docs/explanations/chips.md describes it."""
