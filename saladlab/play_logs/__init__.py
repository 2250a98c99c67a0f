"""A table's own plays, from the files that people keep them in. Each reader gives the records of `logged`."""
