"""The papers' side studies."""
