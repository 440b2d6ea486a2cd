"""Handshakes between two simulated cores, through the modem."""
