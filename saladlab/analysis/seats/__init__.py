"""`seats`: whether turn order decides games."""
