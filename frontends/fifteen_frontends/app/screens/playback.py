"""The controls of a replay or a solution."""

from collections.abc import Callable

from fifteen_frontends.app.actions import action
from fifteen_frontends.app.parts import Group, Number, Part, Text
from fifteen_frontends.app.screen import Screen
from fifteen_kit import SPEEDS, USUAL_SPEED, Playback, PlaybackState, State

_FASTEST_ANIMATED = 32


def _when(test: Callable[[PlaybackState], object]) -> Callable[[State], object]:
    """For a second after a win, a key is a move too many and must not start the replay."""
    return lambda s: s.playback and s.playback.length and not s.just_won and test(s.playback)


_can_go_back = _when(lambda playback: playback.position)
_can_go_on = _when(lambda playback: playback.position < playback.length)


class PlaybackScreen(Screen):
    title = "Playback"

    @action()
    def seek_playback(self, position: int) -> None:
        self.playback.seek(position)

    @action("To the start", "Home", icon="first", when=_can_go_back)
    def to_start(self) -> None:
        self.playback.seek(0)

    @action("Step back", "Left", icon="back", when=_can_go_back)
    def step_back(self) -> None:
        self.playback.step(-1)

    @action("Play or pause", "Space", "P", icon="play", when=_when(lambda _: True))
    def toggle_playback(self) -> None:
        self.playback.toggle()

    @action("Step forward", "Right", "period", icon="forward", when=_can_go_on)
    def step_forward(self) -> None:
        self.playback.step(1)

    @action("To the end", "End", icon="last", when=_can_go_on)
    def to_end(self) -> None:
        self.playback.seek(self.length)

    @action("Slower", "-", icon="minus", when=_when(lambda playback: playback.speed > SPEEDS[0]))
    def slower(self) -> None:
        self.playback.change_speed(-1)

    @action("Faster", "+", icon="plus", when=_when(lambda playback: playback.speed < SPEEDS[-1]))
    def faster(self) -> None:
        self.playback.change_speed(1)

    @property
    def playback(self) -> Playback:
        """Until there is one, an empty one stands in."""
        return self.session.playback or Playback(self.state.board)

    @property
    def position(self) -> int:
        return self.state.playback.position if self.state.playback else 0

    @property
    def length(self) -> int:
        return self.state.playback.length if self.state.playback else 0

    def bar(self) -> list[Part]:
        playback, speed = self.state.playback, ""
        if playback:
            pace = f"{playback.speed / USUAL_SPEED:g}x"
            speed = pace if playback.real_pace else f"{playback.speed}/s"
        icon = "pause" if playback and playback.playing else "play"
        controls: list[Part] = [
            self.button(self.to_start, look="bare"),
            self.button(self.step_back, look="bare"),
            self.button(self.toggle_playback, look="bare", icon=icon, pressed=icon == "pause"),
            self.button(self.step_forward, look="bare"),
            self.button(self.to_end, look="bare"),
            Number(self.seek_playback.name, "Move", self.position, 0, self.length, "slider"),
            self.button(self.slower, look="bare"),
            Text(speed),
            self.button(self.faster, look="bare"),
        ]
        return [Group(controls, "player")]

    def slide_ms(self) -> int:
        """How long a tile should take, to be home before the next one starts."""
        usual, playback = self.state.preferences.animation_ms, self.state.playback
        if not (usual and playback and playback.playing) or playback.real_pace:
            return usual
        return 0 if playback.speed > _FASTEST_ANIMATED else min(300, 800 // playback.speed)
