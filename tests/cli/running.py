"""Runs the command line, in this process or in one of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from stow.cli import main
from tests.support import ROOT

EASY = "#######\n#@ $ .#\n#######"
NO_PLAYER = "#####\n# $.#\n#####"
IMPOSSIBLE = "######\n#@.$ #\n######"
ROOMY = "########\n#      #\n# $$ $ #\n#  @   #\n#.  . .#\n########"
MIXED = f"; Easy\n{EASY}\n\n; Faulty\n{NO_PLAYER}\n\n{IMPOSSIBLE}\n"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def reports(self):
        return [json.loads(line) for line in self.out.splitlines()]


def stow(*arguments, given=""):
    """`given` is standard input."""
    stdin, out, err = io.TextIOWrapper(io.BytesIO(given.encode())), io.StringIO(), io.StringIO()
    with patch("sys.stdin", stdin), redirect_stdout(out), redirect_stderr(err):
        status = main(list(map(str, arguments)))
    return Ran(status, out.getvalue(), err.getvalue())


def spawn(*arguments, env=(), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    command = [sys.executable, "-m", "stow", *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, env=os.environ | dict(env), **options)
