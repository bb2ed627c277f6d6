"""Joins the camera, the table, the match and the store. The only owner of the lock, the clock and the feed's thread."""
