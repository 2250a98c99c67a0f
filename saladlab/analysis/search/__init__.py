"""The search over rule changes, which `fix` and `tune` share."""
