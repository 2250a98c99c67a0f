"""The expert's afterstate value network, and the TD(λ) self-play that trains it."""
