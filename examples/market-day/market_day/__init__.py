"""Market Day, a drafting game for 2 to 4 players.

Each player is dealt one card face up. In turn, players take a card from the stall, which is refilled from the pile.
When all have taken six, each scores the points on their cards, and a bonus for every pair of one vegetable.
"""
