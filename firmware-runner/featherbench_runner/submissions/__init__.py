"""Other people's code: reading an archive, finding its implementations, and judging them."""
