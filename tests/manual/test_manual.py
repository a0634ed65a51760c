"""Holds the README and docs/ to the binary that CTXGRAPH_BIN names.

A `console` block is run in a copy of examples/shop. Its `$` lines are the commands, the rest is what
they must print, and `…` stands for any text.
"""

import functools
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BINARY = Path(os.environ["CTXGRAPH_BIN"]).resolve()
PAGES = [ROOT / "README.md", ROOT / "examples/shop/README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(`{3,})(\w*)[^\n]*\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks(page, *languages):
    return [body for _, language, body in BLOCK.findall(page.read_text("utf-8")) if language in languages]


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@functools.cache
def usage(*command):
    """The subcommands and the flags that a command's help lists."""
    text = subprocess.run([BINARY, *command, "--help"], capture_output=True, text=True, check=True).stdout
    listed = re.search(r"^Commands:\n(.*?)\n\n", text, re.MULTILINE | re.DOTALL)
    names = set(re.findall(r"^  (\S+)", listed[1], re.MULTILINE)) if listed else set()
    return names - {"help"}, set(re.findall(r"^ {2,6}(?:-\w, )?(--[a-z-]+)", text, re.MULTILINE))


def shell(script, folder):
    env = {
        "PATH": os.pathsep.join([str(BINARY.parent), os.environ["PATH"]]),
        "HOME": str(folder.parent),
        **{f"GIT_{who}_{key}": "shop" for who in ["AUTHOR", "COMMITTER"] for key in ["NAME", "EMAIL"]},
    }
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(script, shell=True, cwd=folder, env=env, encoding="utf-8", check=False, **pipes).stdout


def assert_fits(printed, shown):
    pattern = re.escape(shown).replace(re.escape("…\n"), "…").replace("…", ".*")
    assert re.fullmatch(pattern, printed, re.DOTALL), f"The manual shows:\n{shown}\nIt prints:\n{printed}"


@pytest.fixture
def shop(tmp_path):
    copy = shutil.copytree(ROOT / "examples/shop", tmp_path / "shop", ignore=shutil.ignore_patterns("index"))
    shell("git init -q && git add . && git commit -qm shop && ctxgraph build", copy)
    return copy


@pytest.mark.parametrize(
    "block",
    [pytest.param(it, id=f"{name_of(page)} {it.splitlines()[0]}") for page in PAGES for it in blocks(page, "console")],
)
def test_an_example_prints_what_it_shows(block, shop):
    for command, shown in re.findall(r"^\$ ([^\n]*)\n(.*?)(?=^\$ |\Z)", block, re.MULTILINE | re.DOTALL):
        assert_fits(shell(command, shop), shown)


def test_the_first_screen_shows_the_answer_of_its_first_command(shop):
    arguments = re.search(r" -- -C examples/shop (.*)", blocks(PAGES[0], "sh")[0])[1]
    assert_fits(shell(f"ctxgraph {arguments}", shop), blocks(PAGES[0], "text")[0])


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_commands_and_flags_exist(page):
    lines = [*"\n".join(blocks(page, "sh", "console")).splitlines(), *re.findall(r"`([^`\n]*)`", prose(page))]
    for line in lines:
        if found := re.match(r"(?:\$ |\w+=\S+ )*ctxgraph (?:-C \S+ )?([^#|&]*)", line):
            words, command = found[1].split(), []
            while words and words[0][0].islower() and usage(*command)[0]:
                assert words[0] in usage(*command)[0], line
                command.append(words.pop(0))
            assert set(FLAG.findall(found[1])) <= usage(*command)[1], line


def test_every_command_and_flag_is_described():
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    pending, missing = [(name,) for name in usage()[0]], []
    while pending:
        command = pending.pop()
        names, flags = usage(*command)
        pending += [(*command, name) for name in names]
        if not re.search(rf"(`|ctxgraph ){' '.join(command)}\b", manual):
            missing.append(command)
        missing += [(*command, flag) for flag in flags - {"--help", *FLAG.findall(manual)}]
    assert not missing
