"""Takes the camera's motion and the light's changes out of the frames."""
