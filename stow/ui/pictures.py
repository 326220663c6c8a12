"""The icon, and the picture that link cards show."""

import pygame

from stow.levels.campaign import campaign
from stow.ui.art.sprites import sprite
from stow.ui.art.terrain import ground_of
from stow.ui.art.theme import THEMES
from stow.ui.board.camera import Camera
from stow.ui.board.view import draw_crates
from stow.ui.geometry import Box
from stow.ui.host import Display
from stow.ui.page import Page
from stow.ui.painter import Painter
from stow.ui.shapes import Sprite, Terrain

_THEME = THEMES["dark"]


def app_icon(size: int) -> pygame.Surface:
    """From 128 pixels up, the crate keeps inside the circle that a phone may crop the icon to."""
    icon = pygame.Surface((size, size))
    icon.fill(_THEME.background)
    crate = sprite("crate", size * 2 // 3 if size >= 128 else size, _THEME)
    icon.blit(crate, crate.get_rect(center=icon.get_rect().center))
    return icon


def preview() -> pygame.Surface:
    pygame.font.init()
    picture = pygame.Surface((1200, 630))
    page = Page(Display(picture.size), _THEME)
    words, board = page.whole.inset(60, 40).columns(2)
    title, motto = words.middle(h=260).cut_top(150)
    page.text(title, "Stow", 140, _THEME.accent)
    page.paragraph(
        Box(motto.x + 6, motto.y, 460, motto.h), "The crate-pushing puzzle that never lies to you.", 36
    )
    level = campaign()[len(campaign()) // 3].level
    camera = Camera(level.grid)
    camera.frame(board, page.scale)
    page.add(Terrain(camera.rect, ground_of(level.draft, level.floor), _THEME, _THEME.background))
    draw_crates(page, camera, level.start.crates, level.goals)
    page.add(Sprite(camera.place(*level.grid.xy(level.start.player)), "player down", _THEME))
    Painter().paint(picture, _THEME.background, page.layers)
    return picture
