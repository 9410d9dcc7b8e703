"""The screen's layout, and the shared palettes as Textual themes."""

from textual.theme import Theme

from fifteen_frontends.art import DARK, Palette

CSS = """
Screen { background: $background; }
#title { height: 1; padding: 0 2; }
#table { height: 1fr; }
BoardView { width: 1fr; height: 1fr; }
#side { width: 28; padding-right: 1; }
#clock, #facts, MoveList {
    border: round $frame;
    border-title-color: $muted;
    background: $background;
}
#clock { height: 5; text-align: center; color: $primary; }
#facts { height: 4; padding: 0 1; }
MoveList {
    height: 1fr;
    overflow-x: hidden;
    scrollbar-size-vertical: 1;
    scrollbar-color: $frame;
    scrollbar-background: $background;
}
#status { height: 2; padding: 0 2; color: $muted; }
#status.won { color: $success; text-style: bold; }
Footer { padding-left: 2; }
"""


def theme_of(palette: Palette) -> Theme:
    return Theme(
        name=palette.name,
        dark=palette is DARK,
        primary=palette.accent,
        accent=palette.accent,
        foreground=palette.text,
        background=palette.window,
        surface=palette.window,
        panel=palette.tray,
        success=palette.good,
        error=palette.bad,
        variables={"muted": palette.muted, "frame": f"{palette.muted} 45%"},
    )
