"""Throwaway servers, workers and databases on loopback."""
