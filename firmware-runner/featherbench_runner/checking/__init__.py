"""Known answers, forgeries and conduct: what code must pass before it is timed."""
