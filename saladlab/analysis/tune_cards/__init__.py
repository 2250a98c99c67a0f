"""`tune --cards`: edits that bring outlying cards nearer the average."""
