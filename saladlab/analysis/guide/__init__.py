"""The experiments behind `strategy`, and the words, tables and charts of its guide."""
