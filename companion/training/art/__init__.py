"""Card faces, backs, fonts and table tops to stage scenes from."""
