"""The two networks, and the crops that they take."""
