import doctest
import re
import shlex
import subprocess
import sys

import pytest

from stow import api
from stow.levels.campaign import campaign
from tests.cli.running import EASY, IMPOSSIBLE, MIXED, ROOMY, stow
from tests.support import ROOT


def only(text):
    (level,) = api.read_pack(text).levels
    return level


def fenced(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)
    assert blocks
    return blocks


@pytest.mark.parametrize("page", ["api.md", "formats.md"])
def test_the_python_examples_in_the_docs(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(fenced(page, "pycon")), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


def test_the_command_line_examples_in_the_docs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("STOW_BASE_URL", raising=False)
    for session in fenced("command-line.md", "console"):
        for line, printed in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", session):
            program, *arguments = shlex.split(line)
            if program == "cat":
                (tmp_path / arguments[0]).write_text(printed)
            else:
                _, out, err = stow(*arguments)
                assert doctest.OutputChecker().check_output(printed, out + err, doctest.ELLIPSIS), out + err


def test_importing_brings_no_pygame():
    script = "import sys, stow.api, stow.tiles; assert 'pygame' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_a_pack_keeps_its_faults_apart():
    pack = api.read_pack(MIXED.encode())
    assert [(level.title, level.xsb) for level in pack.levels] == [("Easy", EASY), ("", IMPOSSIBLE)]
    assert pack.errors == ("Level 2 (line 7): There is no player.",)
    with pytest.raises(api.StowError, match="no level"):
        api.read_pack("")


def test_an_action_is_played_and_undone_whole():
    game = api.Game(only(EASY))

    def state():
        return game.player, game.crates, game.moves, game.pushes, game.solved

    start = state()
    with pytest.raises(api.StowError, match="Step 3"):
        game.play("rru")
    game.undo()
    assert state() == start == ((1, 1), [(3, 1)], 0, 0, False)
    game.play("3r")
    game.play("")
    assert state() == ((4, 1), [(5, 1)], 3, 2, True)
    game.undo()
    assert state() == start


def test_the_three_verdicts():
    assert api.prove(only(EASY), moves=True) == api.Proof("solved", 2, 3, "rRR")
    assert api.prove(only(IMPOSSIBLE)) == api.Proof("impossible", None, None, None)
    assert api.prove(only(ROOMY), nodes=1) == api.Proof("unverified", None, None, None)


def test_publishing_is_gated():
    level = only(f"; Easy\n{EASY}")
    assert api.read_link(api.publish(level)) == api.Link(level, 2, None)
    with pytest.raises(api.StowError, match="impossible"):
        api.publish(only(IMPOSSIBLE))
    with pytest.raises(api.StowError, match="could not verify"):
        api.publish(only(ROOMY), nodes=1)


def test_generated_levels_start_after_the_campaign():
    with pytest.raises(api.StowError, match="out of range"):
        api.generate(len(campaign()))
