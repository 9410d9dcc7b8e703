"""What a frontend can do for the screens."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Host:
    own: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    """The actions that only a frontend can carry out, by name.

    They are `zoom`, `read_out`, `paste`, `choose_picture`, `choose_image`, `take_photo`,
    `choose_records`, `next_control`, `quit` and `stop_server`. One that is missing has no key and
    no button.
    """
    copy: Callable[[str], object] = lambda _: None
    reserved_keys: Collection[str] = ()
    """Keys that belong to the browser or the terminal, and so are not offered."""
    gallery: Mapping[str, Callable[[], Path]] = field(default_factory=dict)
    """The file of each built-in picture."""
    picture_limits: str = ""
    usual_theme: str = "light"
    """The theme that is shown until the player chooses one."""
    before_search: Callable[[], object] = lambda: None
    """Raises a `FifteenError` if there is no room for another solver."""
    before_listing: Callable[[], object] = lambda: None
    """Called before the unfinished games are listed."""
    first_keys: Mapping[str, str] = field(default_factory=dict)
    """A key for each of these actions, which has no other job on a screen that has the action."""
    extra_screens: Collection[str] = ()
    """Screens that only some frontends have. With `menu`, the tools are Menu, Keys and Quit."""
    save_file: Callable[[str, bytes], object] | None = None
    """Takes a name and the content. A host that has it also has `choose_records`."""
