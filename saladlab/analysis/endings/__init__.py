"""A report's section on final scores."""
