"""The cards, and how a spreadsheet of them is read."""
