"""Planning jobs, and the worker that runs their units."""
