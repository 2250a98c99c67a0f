"""`drama`: how early games are decided."""
