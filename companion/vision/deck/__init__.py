"""What is known of this family's deck: its letters and suits, and the cards that were taught or remembered."""
