"""What the tests of the readers share."""

from pathlib import Path

from stow.formats.packs import read_pack
from stow.formats.xsb import write_board
from stow.jobs import finish

SAMPLES = Path(__file__).parent / "samples"
ROOM = "######\n#@ $.#\n#    #\n######"
BERTH = " #####\n##   #\n# $* #\n#+   #\n######"


def read(data):
    return finish(read_pack(data))


def boards(data):
    """Each entry's board, or its error."""
    return [write_board(entry.level.draft) if entry.level else entry.error for entry in read(data).entries]


def titles(data):
    return [entry.title for entry in read(data).entries]


def mutate(chance, data, scraps):
    """The bytes after a few random cuts, copies, flips and insertions."""
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(data))
        end = start + chance.choice((0, 1, 1, 2, 8, 40))
        copied = data[chance.randint(0, len(data)) :][: chance.randint(1, 30)]
        data[start:end] = chance.choice((b"", copied, chance.randbytes(1), *chance.choices(scraps, k=3)))
    return bytes(data)
