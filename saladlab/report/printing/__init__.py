"""Cards to cut out, as a PDF and as sheets for virtual tabletops."""
