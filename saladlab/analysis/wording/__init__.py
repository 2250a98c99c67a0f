"""Numbers as words: phrases and table layouts that several questions share."""
