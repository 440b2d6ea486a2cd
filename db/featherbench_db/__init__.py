"""Stored results, jobs and uploads, on SQLite or PostgreSQL; and the published figures."""
