"""Logs, readable views and records."""
