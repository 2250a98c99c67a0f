"""Give me the new cards to cut out: which cards those are. `report/printing` draws them."""
