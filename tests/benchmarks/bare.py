"""The yardstick: a Textual app of one Static and one Input."""

from textual.app import App
from textual.widgets import Input, Static


class Bare(App):
    def compose(self):
        yield Static("Ready")
        box = Input()
        box.cursor_blink = False
        yield box

    def on_input_submitted(self, event):
        self.query_one(Static).update(event.value)
        event.input.clear()


if __name__ == "__main__":
    Bare().run()
