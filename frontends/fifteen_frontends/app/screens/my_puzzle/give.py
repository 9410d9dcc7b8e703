"""Asks for an image of the puzzle, or of the puzzle when it is solved."""

from fifteen_frontends.app.actions import Action, action
from fifteen_frontends.app.parts import Card, Group, Part, Text
from fifteen_frontends.app.scanner import Wanted
from fifteen_frontends.app.screen import Context, Screen

_FOR_PUZZLE = Card(
    "Show me the puzzle that you are stuck on",
    "Take a screenshot or a photo of the whole board. "
    "Its tiles may show numbers, a picture, letters or colours.",
)
_WHEN_LOST = Card(
    "Show me the puzzle as it is now", "Take a new screenshot or photo of the whole board."
)
_FOR_REFERENCE = Card(
    "Show me the solved picture",
    "Most games show it beside the board or before the shuffle, and a toy has it on its box.",
)


class ImageScreen(Screen):
    """What the screens of Solve my puzzle share."""

    wants_image, needs = True, "choose_image"
    _asks_for: Wanted = "puzzle"
    """What an image will be taken for once this screen has gone."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.scanner = context.scanner

    def leave(self) -> None:
        self.scanner.wanted, self._asks_for = self._asks_for, "puzzle"

    def ask_for(self, wanted: Wanted) -> None:
        self._asks_for = wanted
        self.open(Give.name)


class Give(ImageScreen):
    name, title, icon, keys, layout = "my-puzzle", "Solve my puzzle", "camera", ("F4",), "page"

    choose_image = Action("Choose an image...", ["O", "Ctrl+O"], icon="picture")
    take_photo = Action("Take a photo", icon="camera")

    @action("No image? Type the tiles", "Y", icon="edit")
    def type_tiles(self) -> None:
        self.open("type-tiles")

    @action("Back to my puzzle", "Enter", icon="forward")
    def go_on(self) -> None:
        self.open(self.scanner.last_screen or self.name)

    @action("", "Esc")
    def back(self) -> None:
        self.open("" if self.scanner.wanted == "puzzle" else self.scanner.last_screen)

    def panel(self) -> list[Part]:
        cards = {"lost": _WHEN_LOST, "reference": _FOR_REFERENCE}
        ways = [self.button(self.choose_image, look="primary")]
        ways += [self.button(self.take_photo)] * ("take_photo" in self.actions)
        others = [self.go_on] * bool(self.scanner.last_screen)
        others += [self.type_tiles] * (self.scanner.wanted != "reference")
        return [
            cards.get(self.scanner.wanted, _FOR_PUZZLE),
            Group(ways),
            Text("Or paste the image, or drop its file here.", "body"),
            *(Group([self.button(each)]) for each in others),
            Text("The image goes no further than the computer that runs Fifteen, and is not kept."),
            Text(self.host.picture_limits),
        ]
