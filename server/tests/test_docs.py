"""The manual's commands run, its links lead somewhere, and its figures are today's."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
import typer
from commands import featherbench

from featherbench.cli.main import app
from featherbench_runner.schemes.catalogue import schemes
from featherbench_runner.system.paths import asset

PAGES = [asset("README.md"), *sorted(asset("docs").glob("*.md"))]
# These run for minutes or for ever, so only their options are checked. Other tests run them.
NOT_RUN = re.compile(r"^featherbench (bench|serve|worker|fields|modem sweep)\b")


def commands_of(page):
    """From blocks marked `sh`. Those marked `console` need another machine or a running server."""
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    lines = "".join(blocks).replace("\\\n", "").replace(".venv/bin/", "").splitlines()
    return [re.sub(r"\s+# .*", "", line) for line in lines if line.startswith("featherbench ")]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if commands_of(page)], ids=lambda page: page.name
)
def test_the_documented_commands_run(page, tmp_path):
    for command in commands_of(page):
        words, _, file = command.partition(" > ")
        words += " --help" if NOT_RUN.match(command) else ""
        assert not re.search(r"[|;&<>$`*]", re.sub(r"'[^']*'", "", words)), "it needs a shell"
        ran = featherbench(*shlex.split(words)[1:], cwd=tmp_path)
        assert ran.status == 0, f"{command}\n{ran.err}"
        if file:
            (tmp_path / file).write_text(ran.out)


def test_the_python_example_runs():
    [code] = re.findall(r"```python\n(.*?)```", asset("docs/reference/python.md").read_text(), re.DOTALL)
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2), done.stderr


def test_links_lead_to_files_and_headings():
    for page in PAGES:
        for file, _, heading in (
            link.partition("#") for link in re.findall(r"\]\(([^):]+)\)", page.read_text())
        ):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            if heading:
                titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                assert heading in [
                    re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles
                ]


def test_every_page_and_command_is_in_the_manual():
    assert all(f"docs/{page.name}" in PAGES[0].read_text() for page in PAGES[1:])
    reference = asset("docs/commands.md").read_text()
    assert [
        name for name in typer.main.get_command(app).commands if f"`{name}" not in reference
    ] == []


def test_the_table_of_schemes_names_only_those_that_exist():
    """The other way round, a new scheme would take more than its folder."""
    rows = re.findall(
        r"^\| (?:AEAD|Hash|XOF|MAC|Cipher|Public key) \|.*",
        asset("docs/schemes.md").read_text(),
        re.MULTILINE,
    )
    named = set(re.findall(r"`([\w-]+)`", "".join(rows)))
    assert "spix" in named
    assert named <= set(schemes())


def test_the_readmes_figures_are_todays():
    titles = {scheme.title: name for name, scheme in schemes().items()}
    rows = re.findall(
        r"^\| ([\w-]+) ((?:\| [\d,]+(?: \([\d,]+\))? ){3})\|$", PAGES[0].read_text(), re.MULTILINE
    )
    assert len(rows) == 4
    for title, cells in rows:
        figures = featherbench(
            "run", f"{titles[title]}/fast", "-t", "atmega128,msp430,cortex-m3", "--json"
        ).json
        assert re.findall(r"\| ([\d,]+)", cells) == [f"{figure['cycles']:,}" for figure in figures]


def test_a_new_scheme_takes_one_folder(tmp_path):
    """In a copy of the checkout, as docs/adding.md says."""
    for folder in ("crypto", "firmware-runner/featherbench_runner"):
        shutil.copytree(asset(folder), tmp_path / folder)
    new, env = tmp_path / "crypto/sum8", {"PYTHONPATH": str(tmp_path / "firmware-runner")}
    (new / "ref").mkdir(parents=True)
    (new / "api.h").write_text("#define CRYPTO_BYTES 1\n")
    (new / "ref/sum8.c").write_text(
        '#include "featherbench.h"\n'
        "int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long n)\n"
        "{ unsigned char sum = 0; while (n--) sum += *in++; *out = sum; return 0; }\n"
    )
    [description] = re.findall(r"```toml\n(.*?)```", asset("docs/adding.md").read_text(), re.DOTALL)
    (new / "scheme.toml").write_text(description)

    run = ("run", "sum8", "--target", "atmega128,msp430", "--json")
    [found] = set(re.findall(r"SHA-256 (\w{64})", featherbench(*run, env=env).err))
    (new / "scheme.toml").write_text(description.replace("unknown", found))
    assert len(featherbench(*run, env=env).json) == 2
    shutil.rmtree(new)
    assert "Unknown scheme" in featherbench(*run, env=env).err
