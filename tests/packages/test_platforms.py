"""Packs small programs that clang builds for each platform, and checks the names of their packages."""

import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "cli/packaging/package.py"
BARE = ["-nostdlib", "-fuse-ld=lld"]


def pack(folder, flags, *options, source="int main(void) { return 0; }"):
    (folder / "main.c").write_text(source)
    subprocess.run(["clang", "main.c", "-o", "main.exe", *flags], cwd=folder, check=True)
    command = [sys.executable, SCRIPT, "main.exe", "out", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("flags", "platform", "tag"),
    [
        (["--target=aarch64-linux-gnu", "-Wl,-emain"], "linux-arm64", "manylinux_2_17_aarch64"),
        (["--target=x86_64-apple-macos10.12"], "darwin-x64", "macosx_10_12_x86_64"),
        (["--target=arm64-apple-macos11"], "darwin-arm64", "macosx_11_0_arm64"),
        (["--target=arm64-apple-macos13.3"], "darwin-arm64", "macosx_14_0_arm64"),
        (["--target=x86_64-pc-windows-msvc", "-Wl,-entry:main"], "win32-x64", "win_amd64"),
        (["--target=aarch64-pc-windows-msvc", "-Wl,-entry:main"], "win32-arm64", "win_arm64"),
    ],
)
def test_the_binary_decides_the_platform(tmp_path, flags, platform, tag):
    # Without this, clang does not tell the linker which macOS it is.
    linker = ["-mlinker-version=600"] if platform.startswith("darwin") else []
    done = pack(tmp_path, [*BARE, *flags, *linker], "--only", "wheel", "npm")
    assert done.returncode == 0, done.stderr
    (wheel,) = tmp_path.glob("out/*.whl")
    assert tag in wheel.stem.split("-")[-1].split(".")

    manifests = {}
    for file in tmp_path.glob("out/*.tgz"):
        with tarfile.open(file) as tar:
            manifest = json.load(tar.extractfile("package/package.json"))
        assert "scripts" not in manifest
        manifests[manifest["name"]] = manifest
    holder = manifests[f"ctxgraph-cli-{platform}"]
    assert holder["os"] + holder["cpu"] == platform.split("-")
    assert manifests["ctxgraph-cli"]["optionalDependencies"][holder["name"]] == holder["version"]


def test_a_binary_for_a_newer_glibc_is_refused(tmp_path):
    # `getrandom` came with glibc 2.25.
    source = "#include <sys/random.h>\nint main(void) { char byte; return getrandom(&byte, 1, 0); }"
    done = pack(tmp_path, [], "--only", "npm", "wheel", "--glibc", "2.17", source=source)
    assert done.returncode == 1 and "the binary needs glibc 2." in done.stderr
    assert not (tmp_path / "out").exists()


def test_another_processor_is_refused(tmp_path):
    done = pack(tmp_path, [*BARE, "--target=i686-linux-gnu", "-Wl,-emain"])
    assert done.returncode == 1 and "neither x86-64 nor 64-bit Arm" in done.stderr
