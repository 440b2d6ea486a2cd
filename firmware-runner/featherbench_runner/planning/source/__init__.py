"""Built-in implementations as a folder that drops into firmware; see docs/how-to/source.md."""
