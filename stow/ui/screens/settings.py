"""Settings, and the export and import of progress."""

from functools import partial
from typing import NamedTuple

from stow.ui.geometry import Box
from stow.ui.page import TOUCH, Page
from stow.ui.screen import Screen
from stow.ui.screens import navigation, sharing
from stow.ui.scroll import Scroll
from stow.ui.shell import Shell
from stow.ui.widgets import Button, button_row, choices, title_bar


class _Setting(NamedTuple):
    label: str
    field: str
    options: dict[str, object]


_SETTINGS = (
    _Setting("Sound", "sound", {"On": True, "Off": False}),
    _Setting("Motion", "reduced_motion", {"Device": None, "Full": False, "Reduced": True}),
    _Setting("Theme", "theme", {"Dark": "dark", "Light": "light", "High contrast": "contrast"}),
    _Setting("Warnings", "warnings", {"All": "all", "Obvious only": "obvious", "None": "none"}),
    _Setting("Dead squares", "dead_squares", {"Shaded": True, "Plain": False}),
)


class SettingsScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._scroll = Scroll()

    def status(self) -> str:
        return "Settings. " + " ".join(f"{setting.label}: {self._chosen(setting)}." for setting in _SETTINGS)

    def build(self, page: Page) -> None:
        _, body = title_bar(page, page.box.middle(620), "Settings", "", self.back)
        beside = body.w >= 480
        count, pitch = len(_SETTINGS) + 1, TOUCH + (14 if beside else 36)
        with page.scrolled(self._scroll, body, count * pitch) as content:

            def labelled(row: Box, label: str) -> Box:
                words, options = row.middle(h=TOUCH).cut_left(150) if beside else row.cut_top(28)
                page.text(words, label, 16 if beside else 14, "" if beside else page.theme.muted)
                return options._replace(h=TOUCH)

            *rows, last = content.rows(count)
            for row, setting in zip(rows, _SETTINGS, strict=True):
                place, choose = labelled(row, setting.label), partial(self._choose, setting)
                choices(
                    page, place, setting.label, list(setting.options), self._chosen(setting), choose, "plain"
                )
            export = Button("Export", partial(sharing.export_progress, self.shell))
            button_row(
                page,
                labelled(last, "Progress"),
                [export, Button("Import", partial(navigation.open_box, self.shell))],
                6,
            )

    def _chosen(self, setting: _Setting) -> str:
        value = getattr(self.game.settings, setting.field)
        return next((label for label, option in setting.options.items() if option == value), "")

    def _choose(self, setting: _Setting, label: str) -> None:
        self.game.choose(**{setting.field: setting.options[label]})
