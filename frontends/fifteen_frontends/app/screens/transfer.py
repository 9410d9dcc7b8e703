"""Imports other programs' solves and backups, and exports a backup."""

from base64 import b64decode
from datetime import datetime

from fifteen_core import FifteenError, UnsupportedError
from fifteen_frontends.app.actions import Action, action
from fifteen_frontends.app.parts import Card, Group, Part, Progress, Text, TextBox
from fifteen_frontends.app.screen import Screen
from fifteen_frontends.common.wording import describe_import, describe_wait, sentence
from fifteen_kit import MAX_IMPORT_MEGABYTES, Archive, Task, read_archive, write_backup

_IMPORTS = (
    "Import takes a backup, a session table of slidysim or an export of csTimer. No game is added "
    "twice, and another program's solves have bests of their own."
)
_EXPORTS = "A backup holds your records, unfinished games and settings, for any other device."
_COMMANDS = "For files, run: fifteen records --import FILE, or --export FILE."


class Transfer(Screen):
    name, title, layout = "transfer", "Import and export", "page"
    _reading: Task[Archive] | None = None

    choose_records = Action("Import a file...", ["O", "Ctrl+O"])

    def enter(self) -> None:
        self.host.before_listing()
        self._pieces = bytearray()
        self._report: list[Part] = []

    def leave(self) -> None:
        if self._reading:
            self._reading.cancel()
        if self._reading or self._pieces:
            self.notify("the import is cancelled")
        self._reading, self._pieces = None, bytearray()

    def follow(self) -> None:
        if (task := self._reading) and task.done:
            self._reading = None
            try:
                self._report = self._add(task)
            except FifteenError as error:
                self._report = [Card("Nothing is imported", sentence(error), "bad")]

    @action("Export a backup", "S")
    def export(self) -> None:
        if not self.host.save_file:
            raise UnsupportedError(_COMMANDS)
        day = datetime.now(self.session.time_zone).date()
        self.host.save_file(f"fifteen-{day}.json", write_backup(self.session.store))

    @action("Back", "Esc")
    def back(self) -> None:
        self.open("records")

    def take_paste(self, text: str) -> bool:
        """A single word is a link, which opens as it does on any screen."""
        if is_list := len(text.split(maxsplit=1)) > 1:
            self._read(text.encode(errors="replace"))
        return is_list

    @action()
    def take_piece(self, piece: str, start: int, length: int) -> None:
        """A file of so many bytes comes in pieces in base64, as a page's commands must be short."""
        if length > MAX_IMPORT_MEGABYTES * 1_000_000:
            raise UnsupportedError(f"a file to import may have at most {MAX_IMPORT_MEGABYTES} MB")
        pieces, self._pieces = self._pieces if start else bytearray(), bytearray()
        try:
            if start != len(pieces):
                raise ValueError("a piece is missing")
            pieces += b64decode(piece)
        except ValueError:
            raise UnsupportedError("the file did not arrive whole: choose it again") from None
        if len(pieces) < length:
            self._pieces = pieces
        else:
            self._read(bytes(pieces))

    def panel(self) -> list[Part]:
        report = self._report
        if self._reading or self._pieces:
            report = [Card("Reading...", self._so_far(), parts=[Progress("Reading", None)])]
        paste = TextBox("Or paste a list of times", "Import it", action="open_text")
        if not self.host.save_file:
            return [*report, Text(_IMPORTS, "body"), Text(_COMMANDS, "body"), paste]
        buttons = Group([self.button(self.choose_records), self.button(self.export)])
        return [buttons, *report, Text(_IMPORTS), Text(_EXPORTS), paste]

    def _so_far(self) -> str:
        """On the static site, the reading may have to wait for the solver's tables."""
        if not (progress := self._reading and self._reading.status.progress):
            return ""
        return describe_wait(progress) if progress.preparing else f"{progress.done:,} solves so far"

    def _read(self, content: bytes) -> None:
        if self._reading:
            raise UnsupportedError("another file is still being read")
        self._reading = self.session.runner.search(read_archive, content, self.session.time_zone)

    def _add(self, task: Task[Archive]) -> list[Part]:
        if task.result is None:
            raise task.error or FifteenError("the file was not read")
        imported = self.session.add_archive(task.result)
        notes: list[Part] = [Text(sentence(note)) for note in imported.notes]
        return [Card(describe_import(imported), parts=notes)]
