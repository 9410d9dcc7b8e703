"""The records as a player is shown them."""

from fifteen_kit.storage import records
from fifteen_kit.storage.file_store import FileStore
from fifteen_kit.storage.records import Record
from fifteen_kit.storage.saves import Saves
from fifteen_kit.storage.store import Store, log_notice


def read_records(
    *, unfinished: bool = False, store: Store | None = None, moves: bool = False
) -> list[Record]:
    """The games won, and on request those abandoned, latest first. May raise a `FifteenError`.

    store: by default the user's data folder, whose notices are logged.
    moves: whether their boards come with the moves and their times.
    """
    source = store or FileStore()
    # A game that some window is playing is not listed as abandoned.
    in_play, loaded = Saves(source).in_play(), records.load(source, moves=moves)
    if not store:
        source.deliver(log_notice)
    return [record for record in loaded if record.won or (unfinished and record.id not in in_play)]
