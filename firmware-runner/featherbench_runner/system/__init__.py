"""What any step needs of this machine: paths, the cache, tools, and the sandbox."""
