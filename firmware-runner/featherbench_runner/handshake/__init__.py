"""Handshakes between two simulated cores, through the modem. See docs/explanations/handshakes.md."""
