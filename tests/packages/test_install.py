"""Installs each package as a user would, outside the checkout, and uses it.

CTXGRAPH_PACKAGES names the folder that cli/packaging/package.py filled for this platform. The
installers get only those files, so nothing of that name can come from a registry.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

PACKAGES = Path(os.environ["CTXGRAPH_PACKAGES"]).resolve()
SHOP = Path(__file__).parents[2] / "examples/shop"
WINDOWS = sys.platform == "win32"
EXE = "ctxgraph.exe" if WINDOWS else "ctxgraph"


def package(pattern):
    (found,) = PACKAGES.glob(pattern)
    return found


WHEEL = package("*.whl")
LAUNCHER, HOLDER = package("ctxgraph-cli-[0-9]*.tgz"), package("ctxgraph-cli-[a-z]*.tgz")


class User:
    """Someone with a copy of the example repository, empty caches and no ctxgraph."""

    def __init__(self, home):
        self.home = home
        self.shop = shutil.copytree(SHOP, home / "shop", ignore=shutil.ignore_patterns("index"))
        folders = [folder for folder in os.get_exec_path() if not shutil.which("ctxgraph", path=folder)]
        self.env = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("CLAUDE_", "CTXGRAPH_"))},
            "PATH": os.pathsep.join([str(home / "bin"), *folders]),
            "XDG_DATA_HOME": str(home / "data"),
            "UV_CACHE_DIR": str(home / "cache/uv"),
            "UV_OFFLINE": "1",
            "UV_PYTHON": sys.executable,
            "PIPX_HOME": str(home / "pipx"),
            "PIPX_BIN_DIR": str(home / "bin"),
            "PIPX_MAN_DIR": str(home / "man"),
            "NPM_CONFIG_CACHE": str(home / "cache/npm"),
            "NPM_CONFIG_OFFLINE": "true",
        }

    def start(self, program, *arguments, cwd=None):
        command = [shutil.which(program, path=self.env["PATH"]) or program, *arguments]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(command, cwd=cwd or self.shop, env=self.env, encoding="utf-8", **pipes)

    def run(self, *command, cwd=None, code=0):
        process = self.start(*command, cwd=cwd)
        stdout, stderr = process.communicate(timeout=600)
        assert process.returncode == code, stdout + stderr
        return stdout if code == 0 else stderr

    def npm_install(self, *arguments):
        folder = self.home / "an empty folder"
        folder.mkdir()
        self.run("npm", "install", "--prefix", folder, *arguments, cwd=folder)
        return folder / "node_modules/.bin" / ("ctxgraph.cmd" if WINDOWS else "ctxgraph")

    def set_up(self, *ctxgraph):
        """Runs `setup`, and gives the server's command line."""
        self.run(*ctxgraph, "setup", "-y")
        server = json.loads((self.shop / ".mcp.json").read_text())["mcpServers"]["ctxgraph"]
        return [server["command"], *server["args"]]

    def serve(self, *command):
        server = self.start(*command)
        client = {"name": "test", "version": "1"}
        hello = request(server, "initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        assert hello["serverInfo"]["name"] == "ctxgraph"
        send(server, method="notifications/initialized")
        return server

    def assert_serves(self, *command):
        server = self.serve(*command)
        answer = request(server, "tools/call", name="get_callers", arguments={"symbol": "Mem.Put"})
        assert "Lessor.Grant" in answer["content"][0]["text"]
        server.communicate(timeout=60)
        assert server.returncode == 0

    def assert_works(self, *ctxgraph):
        assert "StockClient.reserve" in self.run(*ctxgraph, "callers", "POST /grant")
        assert "Nowhere" in self.run(*ctxgraph, "callers", "Nowhere", code=1)
        self.assert_serves(*ctxgraph, "mcp")


def send(server, **message):
    print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)


def request(server, method, **params):
    send(server, id=method, method=method, params=params)
    return json.loads(server.stdout.readline() or pytest.fail(server.stderr.read()))["result"]


@pytest.fixture
def user(tmp_path):
    yield User(tmp_path)
    shutil.rmtree(tmp_path, ignore_errors=True)


def test_the_archive_holds_the_binary_its_completions_and_its_manual(user):
    shutil.unpack_archive(package("*.zip" if WINDOWS else "*.tar.gz"), user.home / "unpacked")
    (top,) = (user.home / "unpacked").iterdir()
    user.assert_works(top / EXE)
    for file in ["man/man1/ctxgraph.1", "completions/ctxgraph.bash", "completions/_ctxgraph", "docs/commands.md"]:
        assert "callers" in (top / file).read_text(encoding="utf-8")
    assert "OpenLDAP" in (top / "LICENSE-THIRD-PARTY").read_text(encoding="utf-8")
    assert Path(user.set_up(top / EXE)[0]).samefile(top / EXE)


def test_the_wheel_works_in_a_clean_virtual_environment(user):
    user.run(sys.executable, "-m", "venv", user.home / "venv")
    scripts = user.home / "venv" / ("Scripts" if WINDOWS else "bin")
    user.run(scripts / "python", "-m", "pip", "install", "--no-index", WHEEL)
    user.assert_works(scripts / EXE)


def test_the_npm_packages_work_in_an_empty_folder(user):
    user.assert_works(user.npm_install("--ignore-scripts", LAUNCHER, HOLDER))


def test_the_launcher_names_the_package_that_is_missing(user):
    assert "holds the binary, and is missing" in user.run(user.npm_install(LAUNCHER), "--version", code=2)


@pytest.mark.skipif(WINDOWS, reason="Windows has no signals")
def test_signals_pass_through_the_launcher(user):
    ctxgraph = user.npm_install(LAUNCHER, HOLDER)
    for number in [signal.SIGTERM, signal.SIGINT, signal.SIGHUP]:
        with user.serve(ctxgraph, "mcp") as server:
            server.send_signal(number)
            assert server.wait(timeout=60) == -number
            # Its stdin is still open, so stdout ends only if the signal ended the binary too.
            assert server.stdout.read() == ""


@pytest.mark.parametrize(
    "runner",
    [
        ["uvx", "--from", WHEEL, "ctxgraph"],
        ["npx", "--yes", "--package", LAUNCHER, "--package", HOLDER, "ctxgraph"],
    ],
    ids=["uvx", "npx"],
)
def test_setup_through_a_runner_outlasts_its_cache(user, runner):
    user.assert_works(*runner)
    server = user.set_up(*runner)
    copy = Path(server[0])
    assert copy == user.home / "data/ctxgraph/bin" / EXE
    assert "copied" not in user.run(*runner, "setup")

    copy.write_text("an older version")
    assert "copied" in user.run(*runner, "setup")
    shutil.rmtree(user.home / "cache")
    user.assert_serves(*server)


def test_setup_after_pipx_names_the_command_alone(user):
    user.run("pipx", "install", WHEEL)
    server = user.set_up("ctxgraph")
    assert server[0] == "ctxgraph"
    user.assert_serves(*server)


def test_setup_after_a_global_npm_install_starts(user):
    user.run("npm", "install", "--global", "--prefix", user.home / "bin" if WINDOWS else user.home, LAUNCHER, HOLDER)
    server = user.set_up("ctxgraph")
    # On Windows npm installs a batch file, which a client cannot start without a shell.
    assert (server[0] == "ctxgraph") != WINDOWS
    user.assert_serves(*server)


def test_the_extension_holds_the_binary(user):
    with zipfile.ZipFile(package("*.vsix")) as vsix:
        entry = vsix.getinfo(f"extension/bin/{EXE}")
        binary = Path(vsix.extract(entry, user.home))
    binary.chmod(entry.external_attr >> 16)
    assert user.run(binary, "--version").startswith("ctxgraph ")
