"""`cards`: what each card is worth."""
