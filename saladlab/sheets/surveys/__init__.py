"""A look through a workbook before calamine loads it: for its size, and for what calamine does not report."""
