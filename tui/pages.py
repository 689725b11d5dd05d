"""The screens by name. Each is imported when first shown, so that start-up pays for only one."""

from saves.playing import Fight
from screens.base import Page
from tui import later, own_content


def make_screen(name: str, fight: Fight | None) -> Page:
    if name == "roster" and fight:
        from screens.roster.screen import RosterScreen

        later.catch_up()  # It imports and forecasts in threads.
        return RosterScreen(fight)
    if name == "map" and fight:
        from screens.map.screen import MapScreen

        return MapScreen(fight)
    if name == "aftermath" and fight:
        from screens.aftermath.screen import AftermathScreen

        return AftermathScreen(fight)
    if name == "rules":
        from screens.rules import RulesScreen

        return RulesScreen(fight)
    if name == "help":
        from screens.help import HelpScreen

        return HelpScreen(own_content.own_content().problems)
    if name == "settings":
        from screens.settings import SettingsScreen

        return SettingsScreen()
    from screens.home import HomeScreen

    return HomeScreen()
