"""From a request to tasks, and from their answers to success or failure."""
