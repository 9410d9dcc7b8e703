"""Cuts the tiles from a built-in picture, or the player's own."""

from fifteen_core import UnsupportedError
from fifteen_frontends.app.actions import Action, action
from fifteen_frontends.app.parts import Choice, Group, Part, Text
from fifteen_frontends.app.screen import Screen, options


class Picture(Screen):
    name, title, icon, keys = "picture", "Picture", "picture", ("I",)
    hides_board, needs = False, "choose_picture"

    choose_picture = Action("Choose...", ["O", "Ctrl+O"], icon="picture")

    @action("A built-in picture", "1", "2", "3", values=range(3))
    def use_built_in(self, picture: str | int) -> None:
        """A click gives its name, and a key its place in the gallery."""
        for at, (name, file) in enumerate(self.host.gallery.items()):
            if picture in (name, at):
                return self.session.set_picture(file())
        raise UnsupportedError(f"the built-in pictures are {', '.join(self.host.gallery)}")

    @action("Remove", "Delete", icon="close", when=lambda state: state.picture)
    def remove_picture(self) -> None:
        self.session.set_picture(None)

    @action("Numbers on top", "L")
    def toggle_numbers(self) -> None:
        self.context.numbers_on_picture = not self.context.numbers_on_picture

    @action("Done", "Enter", icon="tick")
    def done(self) -> None:
        self.open()

    def bar(self) -> list[Part]:
        return [Text("The picture is cropped to the board's shape.")]

    def panel(self) -> list[Part]:
        gallery = options({name: name.title() for name in self.host.gallery})
        return [
            Choice(self.use_built_in.name, "Built-in pictures", gallery, "", "pictures"),
            Group([self.button(self.choose_picture), self.button(self.remove_picture)]),
            Text(self.host.picture_limits),
            Group([self.switch(self.toggle_numbers, self.context.numbers_on_picture)], "list"),
            Group([self.button(self.done, look="primary")], "footer"),
        ]
