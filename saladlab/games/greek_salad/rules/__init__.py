"""The compiled rules, and the house rules that vary them."""
