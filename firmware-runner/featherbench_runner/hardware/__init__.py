"""The Verilog designs of `crypto/`: simulated in Icarus, synthesised, placed and routed."""
