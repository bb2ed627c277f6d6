"""Flask: thin routes over a session, on a plain loopback listener for the laptop and a TLS one for phones."""
