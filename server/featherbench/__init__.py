"""The server, its jobs and the command line."""
