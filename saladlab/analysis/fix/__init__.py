"""`fix`: a menu of rule changes that make the seats fair."""
