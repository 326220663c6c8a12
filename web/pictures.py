"""The site's icons and link-card picture, drawn by the game itself."""

import io
import os

from web.files import Files

ICONS = {"favicon.png": 64, "icon-192.png": 192, "icon-512.png": 512}
PREVIEW = "preview.png"


def draw_pictures() -> Files:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    from stow.ui.art.app_icon import app_icon
    from web.preview import preview

    def png(surface: pygame.Surface) -> bytes:
        buffer = io.BytesIO()
        pygame.image.save(surface, buffer, "png")
        return buffer.getvalue()

    pygame.display.init()
    pygame.font.init()
    return {name: png(app_icon(size)) for name, size in ICONS.items()} | {PREVIEW: png(preview())}
