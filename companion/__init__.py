"""A camera referee for War, three-player War and Persian Pasha."""
