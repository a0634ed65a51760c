#!/usr/bin/env python3
"""Packs a built ctxgraph binary as an archive, a wheel, npm packages and a VS Code extension.

It compiles nothing and publishes nothing. The platform in each package's name is read from the
binary, so a name cannot promise more than the binary keeps. docs/install.md has the steps.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lief

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# `ctxgraph` is another project's name on PyPI.
NAME = "ctxgraph-cli"
COMPLETIONS = {
    "bash": "ctxgraph.bash",
    "elvish": "ctxgraph.elv",
    "fish": "ctxgraph.fish",
    "powershell": "_ctxgraph.ps1",
    "zsh": "_ctxgraph",
}


@dataclass(frozen=True)
class Platform:
    # These two are spelled as in Node.js, npm and VS Code.
    os: str
    cpu: str
    rust_target: str
    # The `{}` stands for the oldest macOS that the binary runs on. auditwheel settles Linux's tag.
    wheel_tag: str

    def __str__(self) -> str:
        return f"{self.os}-{self.cpu}"


PLATFORMS = [
    Platform("linux", "x64", "x86_64-unknown-linux-gnu", "linux_x86_64"),
    Platform("linux", "arm64", "aarch64-unknown-linux-gnu", "linux_aarch64"),
    Platform("darwin", "x64", "x86_64-apple-darwin", "macosx_{}_x86_64"),
    Platform("darwin", "arm64", "aarch64-apple-darwin", "macosx_{}_arm64"),
    Platform("win32", "x64", "x86_64-pc-windows-msvc", "win_amd64"),
    Platform("win32", "arm64", "aarch64-pc-windows-msvc", "win_arm64"),
]


class Refusal(Exception):
    """A failure that the message explains without a traceback."""


@dataclass(frozen=True)
class Release:
    """What every package is made from."""

    binary: Path
    platform: Platform
    # The oldest macOS, as a wheel's tag spells it. Empty on other systems.
    macos: str
    # The glibc that the binary must run on, if one was asked for.
    glibc: tuple[int, ...] | None
    # A ctxgraph that runs on this machine.
    runnable: Path
    version: str
    description: str
    licence: str
    # The texts of the licences, by file name.
    licences: dict[str, str]

    def put_binary(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        copy = folder / ("ctxgraph.exe" if self.platform.os == "win32" else "ctxgraph")
        shutil.copyfile(self.binary, copy)
        copy.chmod(0o755)

    def put_licences(self, folder: Path) -> None:
        for name, text in self.licences.items():
            write(folder / name, text)


def archive(release: Release, stage: Path, out: Path) -> None:
    top = stage / f"ctxgraph-{release.version}-{release.platform}"
    release.put_binary(top)
    release.put_licences(top)
    shutil.copyfile(ROOT / "README.md", top / "README.md")
    shutil.copytree(ROOT / "docs", top / "docs")
    for shell, name in COMPLETIONS.items():
        write(top / "completions" / name, run(release.runnable, "completions", shell))
    run(release.runnable, "man", top / "man/man1")
    shutil.make_archive(str(out / top.name), "zip" if release.platform.os == "win32" else "gztar", stage, top.name)


def wheel(release: Release, stage: Path, out: Path) -> None:
    """The binary is the wheel's script, so no Python starts when it runs."""
    # Python spells 1.0.0-rc.1 without the hyphen, which would end the version in a file name.
    version = release.version.replace("-", "")
    stem = f"{NAME.replace('-', '_')}-{version}"
    info = stage / f"{stem}.dist-info"
    release.put_binary(stage / f"{stem}.data/scripts")
    release.put_licences(info / "licenses")
    fields = [
        "Metadata-Version: 2.4",
        f"Name: {NAME}",
        f"Version: {version}",
        f"Summary: {release.description}",
        f"License-Expression: {release.licence}",
        *(f"License-File: {name}" for name in release.licences),
        "Description-Content-Type: text/markdown",
    ]
    write(info / "METADATA", "\n".join([*fields, "", read(HERE / "description.md")]))
    tag = release.platform.wheel_tag.format(release.macos)
    write(info / "WHEEL", f"Wheel-Version: 1.0\nGenerator: ctxgraph\nRoot-Is-Purelib: false\nTag: py3-none-{tag}\n")
    run(sys.executable, "-m", "wheel", "pack", stage, "--dest-dir", out)
    if release.platform.os == "linux":
        retag_for_glibc(out / f"{stem}-py3-none-{tag}.whl", release.glibc)


def retag_for_glibc(packed: Path, at_most: tuple[int, ...] | None) -> None:
    """Tags a wheel for the oldest glibc that has all the libraries and symbols that its binary uses."""
    tag = json.loads(run(sys.executable, "-m", "auditwheel", "show", "--json", packed))["overall_tag"]
    if not tag.startswith("manylinux_"):
        raise Refusal(f"the binary is {tag}: it needs libraries that not every Linux with glibc has")
    needed = tuple(int(part) for part in tag.split("_")[1:3])
    if at_most and needed > at_most:
        raise Refusal(f"the binary needs glibc {needed[0]}.{needed[1]}. Build it with cargo-zigbuild for an older one")
    # pip before 20.3, as systems with glibc 2.17 have it, knows only the older name.
    if needed == (2, 17):
        tag += "." + tag.replace("manylinux_2_17", "manylinux2014")
    run(sys.executable, "-m", "wheel", "tags", "--remove", "--platform-tag", tag, packed)


def npm(release: Release, stage: Path, out: Path) -> None:
    """Makes the package with the binary, and the launcher, which is the same for every platform."""
    common = {"version": release.version, "description": release.description, "license": release.licence}
    holder, launcher = stage / "holder", stage / "launcher"

    release.put_binary(holder / "bin")
    release.put_licences(holder)
    write(holder / "README.md", f"The ctxgraph binary for {release.platform}. The package `{NAME}` starts it.\n")
    fits = {"os": [release.platform.os], "cpu": [release.platform.cpu]}
    if release.platform.os == "linux":
        fits["libc"] = ["glibc"]
    # Yarn would otherwise leave the binary in a zip file, where it cannot be started.
    write_json(holder / "package.json", name=f"{NAME}-{release.platform}", **common, **fits, preferUnplugged=True)

    write(launcher / "launcher.cjs", read(HERE / "launcher.cjs"))
    write(launcher / "README.md", read(HERE / "description.md"))
    for name in ["LICENSE-APACHE", "LICENSE-MIT"]:
        write(launcher / name, release.licences[name])
    write_json(
        launcher / "package.json",
        name=NAME,
        **common,
        bin={"ctxgraph": "launcher.cjs"},
        engines={"node": ">=18"},
        optionalDependencies={f"{NAME}-{platform}": release.version for platform in PLATFORMS},
    )
    for folder in [holder, launcher]:
        run("npm", "pack", "--pack-destination", out, cwd=folder)


def vsix(release: Release, stage: Path, out: Path) -> None:
    source = ROOT / "cli/vscode"
    if not (source / "node_modules").is_dir():
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=source)
    run("npm", "run", "build", cwd=source)
    shutil.copytree(source / "dist", stage / "dist")
    for name in [".vscodeignore", "LICENSE.txt", "README.md"]:
        shutil.copyfile(source / name, stage / name)
    write_json(stage / "package.json", **json.loads(read(source / "package.json")) | {"version": release.version})
    release.put_binary(stage / "bin")
    release.put_licences(stage / "bin")
    vsce = ["node", str(source / "node_modules/@vscode/vsce/vsce"), "package"]
    options = ["--no-dependencies", "--allow-missing-repository", "--target", str(release.platform)]
    run(*vsce, *options, "--out", out / f"ctxgraph-{release.version}-{release.platform}.vsix", cwd=stage)


KINDS: dict[str, Callable[[Release, Path, Path], None]] = {"archive": archive, "wheel": wheel, "npm": npm, "vsix": vsix}


def platform_of(binary: Path) -> tuple[Platform, str]:
    """The platform that a binary was built for, and the oldest macOS if it is that one."""
    if not binary.is_file():
        raise Refusal(f"there is no file {binary}")
    lief.logging.disable()
    parsed, macos = lief.parse(binary), ""
    if isinstance(parsed, lief.ELF.Binary):
        system = "linux"
    elif isinstance(parsed, lief.PE.Binary):
        system = "win32"
    elif isinstance(parsed, lief.MachO.Binary) and (oldest := parsed.build_version or parsed.version_min):
        system = "darwin"
        major, minor = (oldest.minos if isinstance(oldest, lief.MachO.BuildVersion) else oldest.version)[:2]
        # From macOS 11 a tag names only a major version, so 11.3 has to become 12.
        macos = f"10_{minor}" if major == 10 else f"{major + (minor > 0)}_0"
    else:
        raise Refusal(f"{binary} is not a program for Linux, macOS or Windows")
    cpus = {lief.Header.ARCHITECTURES.X86_64: "x64", lief.Header.ARCHITECTURES.ARM64: "arm64"}
    cpu = cpus.get(parsed.abstract.header.architecture)
    if cpu is None:
        raise Refusal(f"{binary} is for neither x86-64 nor 64-bit Arm")
    return next(it for it in PLATFORMS if (it.os, it.cpu) == (system, cpu)), macos


def licences_of_dependencies(packages: list[dict[str, Any]], platform: Platform) -> str:
    """Each crate that is linked into the binary, and each of their licence texts once."""
    tree = ["tree", "--locked", "-p", "ctxgraph", "--target", platform.rust_target, "--edges", "normal,no-proc-macro"]
    linked = {tuple(line.split()[:2]) for line in run("cargo", *tree, "--prefix", "none", cwd=ROOT).splitlines()}
    crates, users = [], defaultdict(list)
    for package in packages:
        if package["source"] and (package["name"], f"v{package['version']}") in linked:
            crates.append(f"{package['name']} {package['version']}: {package['license']}")
            # A crate may carry a C library, with that library's licence in a folder below.
            for file in sorted(Path(package["manifest_path"]).parent.rglob("*")):
                if file.is_file() and file.name.upper().startswith(("LICEN", "COPYING", "COPYRIGHT", "NOTICE")):
                    users[read(file)].append(package["name"])
    texts = (f"== {', '.join(dict.fromkeys(names))}\n\n{text}" for text, names in users.items())
    return "\n".join(["The ctxgraph binary holds these crates.\n", *crates, "", *texts])


def describe(binary: Path, runnable: Path, glibc: tuple[int, ...] | None) -> Release:
    platform, macos = platform_of(binary)
    metadata = ["metadata", "--locked", "--format-version", "1", "--filter-platform", platform.rust_target]
    packages = json.loads(run("cargo", *metadata, cwd=ROOT))["packages"]
    own = next(package for package in packages if package["name"] == "ctxgraph")
    licences = {name: read(ROOT / name) for name in ["LICENSE-APACHE", "LICENSE-MIT"]}
    licences["LICENSE-THIRD-PARTY"] = licences_of_dependencies(packages, platform)
    return Release(
        binary, platform, macos, glibc, runnable, own["version"], own["description"], own["license"], licences
    )


def run(program: str | Path, *arguments: str | Path, cwd: Path | None = None) -> str:
    # On Windows, `npm` is `npm.cmd`, which only `which` finds.
    command = [shutil.which(program) or program, *arguments]
    try:
        done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    except OSError as error:
        raise Refusal(f"cannot start {program}: {error.strerror}") from error
    if done.returncode != 0:
        raise Refusal(f"`{' '.join(map(str, command))}` failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8", newline="\n")


def write_json(file: Path, **fields: object) -> None:
    write(file, json.dumps(fields, indent=2) + "\n")


def glibc_version(text: str) -> tuple[int, int]:
    major, minor = text.split(".")
    return int(major), int(minor)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the ctxgraph binary to pack")
    parser.add_argument("out", type=Path, help="the folder for the packages")
    parser.add_argument("--only", nargs="+", choices=KINDS, default=list(KINDS), help="make only these kinds")
    parser.add_argument("--glibc", type=glibc_version, metavar="2.17", help="fail if the wheel needs a newer glibc")
    parser.add_argument(
        "--runnable",
        type=Path,
        metavar="BINARY",
        help="a ctxgraph to write the archive's completions and man pages, if the packed one cannot run here",
    )
    arguments = parser.parse_args()
    try:
        binary = arguments.binary.resolve()
        release = describe(binary, (arguments.runnable or binary).resolve(), arguments.glibc)
        # The output folder gets all the packages or none.
        with tempfile.TemporaryDirectory() as made:
            for kind in arguments.only:
                with tempfile.TemporaryDirectory() as stage:
                    KINDS[kind](release, Path(stage), Path(made))
            arguments.out.mkdir(parents=True, exist_ok=True)
            for package in sorted(Path(made).iterdir()):
                print(shutil.move(package, arguments.out / package.name))
    except (Refusal, OSError) as refusal:
        sys.exit(f"error: {refusal}")


if __name__ == "__main__":
    main()
