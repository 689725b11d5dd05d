"""`python -m tui` is `roundkeeper`."""

from tui.main import main

if __name__ == "__main__":
    raise SystemExit(main())
