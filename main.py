"""The entry point, for `python main.py` and for pygbag."""

import asyncio
import sys

if __name__ == "__main__":
    if sys.platform == "emscripten":
        from stow.launch import play_in_browser

        asyncio.run(play_in_browser())  # in pygbag this returns at once, so nothing may follow it
    else:
        from stow.cli import main

        sys.exit(main())
