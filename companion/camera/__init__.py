"""Timed frames from a film, a webcam or a stream, and single pictures from files and uploads."""
