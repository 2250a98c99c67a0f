"""What would give players of unequal strength an even game?"""
