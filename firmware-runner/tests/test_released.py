"""Programs written against release 0.1 keep working."""

import importlib
import subprocess
import sys

import pytest
from probes import shared_file

from featherbench_runner._released import RUNNER_MODULES

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    "name",
    [
        *(f"featherbench_runner.{name}" for name in RUNNER_MODULES),
        *(f"featherbench.{name}" for name in ("matrix", "comparison", "tasks", "bench.processes")),
    ],
)
def test_an_old_module_imports(name):
    assert importlib.import_module(name).__name__ == name


def test_a_program_of_the_first_release():
    from featherbench_runner.build import Toolchain
    from featherbench_runner.core import find_core
    from featherbench_runner.measure import Point, measure
    from featherbench_runner.subject import Subject, built_in
    from featherbench_runner.vector_file import read_vectors
    from featherbench_runner.vectors import known_answer_text, misfit

    core = find_core("atmega128")
    assert (core.accuracy, core.backend.versions(core).model) == ("exact", "avr-1")
    subject = Subject(*built_in("spix", "fast", core), Toolchain.choose(core))
    names = {"scheme": "spix", "implementation": "fast", "target": core.name, "compiler": "gcc"}
    point = Point(**names, operation="encrypt", message_bytes=128, ad_bytes=0, opt="O2")
    [figure] = measure(subject, subject.operation(None), [point])
    assert figure.cycles == 118_871

    text = "Count = 1\nMsg = 00\nMD = 01\n\n"
    [vector] = read_vectors(text.encode(), "kat.txt")
    assert known_answer_text("hash", [vector]) == text
    assert "its key has 0 bytes" in misfit(vector, "aead", subject.program.sizes)


def test_a_limit_set_under_its_old_name_takes_effect(monkeypatch):
    from featherbench_runner import vector_file

    monkeypatch.setattr(vector_file, "MAX_BYTES", 1)
    with pytest.raises(vector_file.BadInput, match="larger than the limit"):
        vector_file.read_vectors(b"Msg = 00\nMD = 01\n", "kat.txt")


@pytest.mark.full
def test_every_released_name_is_still_offered():
    script = shared_file("released/interface.py")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
