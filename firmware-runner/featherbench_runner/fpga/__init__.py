"""The Verilog designs of `crypto/`, and the tools that work on them."""
