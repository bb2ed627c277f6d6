"""What has changed on the table, which cards lie there, and from where they came."""
