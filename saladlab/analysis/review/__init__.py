"""`review`: where a played game was won and lost."""
