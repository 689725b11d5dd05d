"""The mechanics, in rooms. Each is a plain function over a `Run`."""
