"""The mechanics, one to a file. Each is a plain function over a `Run`."""
