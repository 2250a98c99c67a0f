"""What did my edits do? The part of a comparison that values the changed cards."""
