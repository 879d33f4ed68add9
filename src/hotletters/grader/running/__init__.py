"""Cases, what code is observed to do on them, and how observations are compared."""
