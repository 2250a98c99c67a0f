"""Flags and files, read into the settings of a run."""
