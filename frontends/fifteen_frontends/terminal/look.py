"""The screen's layout, and the shared palettes as Textual themes."""

from textual.theme import Theme

from fifteen_frontends.common.art.colours import DARK, LIGHT, PALETTES, Palette

CSS = """
Screen { background: $background; overflow: hidden; }
Pane { height: auto; margin-left: 1; }
#panel, BoardView, #body { height: 1fr; }
.side BoardView { dock: left; }
.page BoardView, .bare #panel { display: none; }
.stacked BoardView { height: 3fr; }
.stacked #panel { height: 2fr; }
"""

# Rounded to 16 colours, the usual rows would look alike. These are among the 16.
_BASIC_PALETTES = {
    LIGHT.name: LIGHT._replace(
        rows=("#0000aa", "#00aa00", "#aa0000", "#aa00aa", "#5555ff", "#555555"),
        face_lightness=(),
        accent="#0000aa",
        good="#00aa00",
        bad="#aa0000",
    ),
    DARK.name: DARK._replace(
        rows=("#55ffff", "#55ff55", "#ffff55", "#ff5555", "#ff55ff", "#aaaaaa"),
        face_lightness=(),
        good="#55ff55",
        bad="#ff5555",
    ),
}


def palettes_for(colour_system: str | None) -> dict[str, Palette]:
    return _BASIC_PALETTES if colour_system in ("standard", "windows") else PALETTES


def theme_of(palette: Palette) -> Theme:
    return Theme(
        name=palette.name,
        dark=palette.name == DARK.name,
        primary=palette.accent,
        foreground=palette.text,
        background=palette.window,
        surface=palette.window,
        panel=palette.tray,
        success=palette.good,
    )
