"""Build the Windows installer or the macOS app. Each has its own Python, and aidcard inside it.

    python scripts/packaging/installer.py windows|macos-arm64|macos-x86_64 [--out dist]

Any system can build any of them. It needs Python 3.11 with the `packaging` extra, `micromamba`,
and for Windows also `makensis`. Python comes from conda-forge, and the libraries from their wheels.
"""

import argparse
import compileall
import io
import json
import os
import plistlib
import py_compile
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from dataclasses import dataclass
from importlib import metadata, resources
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
# Wine 8, in which the Windows installer is tested, cannot run later versions.
PYTHON = "3.11"
MACOS = "13.0"
# Python's package depends on these, but aidcard does not use them. Windows 10 has its own `ucrt`.
UNUSED_PACKAGES = {
    *("ca-certificates", "libsqlite", "ncurses", "packaging", "pip", "readline", "setuptools"),
    *("tk", "tzdata", "ucrt", "vc", "vcomp14", "wheel"),
}
UNUSED_FILES = shutil.ignore_patterns(
    *("__pycache__", "include", "info", "share", "cmake", "pkgconfig", "libs", "Tools"),
    *("ensurepip", "idlelib", "lib2to3", "test", "tkinter", "turtledemo", "config-3*"),
    *("*.a", "*.lib", "*.pdb", "_curses*", "_sqlite3*", "_tkinter*", "readline.*"),
)


@dataclass(frozen=True)
class Target:
    conda_platform: str
    wheel_platform: str
    site_packages: str


_MACOS_SITE = f"lib/python{PYTHON}/site-packages"
TARGETS = {
    "windows": Target("win-64", "x86_64-pc-windows-msvc", "Lib/site-packages"),
    "macos-arm64": Target("osx-arm64", "aarch64-apple-darwin", _MACOS_SITE),
    "macos-x86_64": Target("osx-64", "x86_64-apple-darwin", _MACOS_SITE),
}


def run(*command: str | Path, **environment: str) -> str:
    program, *arguments = command
    if not (found := shutil.which(program)):
        sys.exit(f"Install `{program}` first.")
    return subprocess.run(
        [found, *arguments],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


def add_python(target: Target, folder: Path, work: Path) -> list[str]:
    """Copy Python into `folder/python`, and return a line about each package's licence."""
    # The packages are copied, not installed. Installing would write this machine's paths into the
    # programs, and so break the signatures that macOS requires.
    answer = run(
        *("micromamba", "create", "--yes", "--json", "--download-only", "--prefix", work / "env"),
        *("--platform", target.conda_platform, "--override-channels", "--channel", "conda-forge"),
        f"python={PYTHON}",
        CONDA_PKGS_DIRS=str(work / "packages"),
        CONDA_OVERRIDE_OSX=MACOS,
    )
    lines = []
    for package in json.loads(answer)["actions"]["LINK"]:
        if (name := package["name"]) in UNUSED_PACKAGES:
            continue
        stem = f"{name}-{package['version']}-{package['build']}"
        (source,) = (path for path in (work / "packages").rglob(stem) if path.is_dir())
        shutil.copytree(source, folder / "python", True, UNUSED_FILES, dirs_exist_ok=True)
        texts = [path for path in source.glob("info/licenses/**/*") if path.is_file()]
        lines.append(add_licence(folder, name, package["version"], package["license"], texts))
    return lines


def add_aidcard(target: Target, folder: Path, work: Path) -> list[str]:
    """Install aidcard and its libraries, and return a line about the licence of each."""
    site = folder / "python" / target.site_packages
    run("uv", "build", "--quiet", "--wheel", "--out-dir", work / "wheel", ROOT)
    run(
        *("uv", "pip", "install", "--quiet", "--only-binary", ":all:", "--link-mode", "copy"),
        *("--python-platform", target.wheel_platform, "--python-version", PYTHON),
        *("--target", site, *(work / "wheel").glob("*.whl")),
        MACOSX_DEPLOYMENT_TARGET=MACOS,
    )
    # These name the folders of the machine that builds the installer.
    shutil.rmtree(site / "bin")
    for record in site.glob("*.dist-info/direct_url.json"):
        record.unlink()
    lines = []
    for library in metadata.distributions(path=[str(site)]):
        about = library.metadata
        files = [site / file for file in library.files or ()]
        words = ("licen", "copying", "notice", "ofl", "readme_hyph")
        texts = [
            file
            for file in files
            if file.is_file()
            and file.suffix not in (".py", ".pyc")
            and any(word in str(file.relative_to(site)).lower() for word in words)
        ]
        classifiers = [line for line in about.get_all("Classifier", []) if "License ::" in line]
        licence = about["License-Expression"] or ", ".join(
            line.rpartition(":: ")[2] for line in classifiers
        )
        licence = licence or (about["License"] or "").partition("\n")[0]
        lines.append(add_licence(folder, about["Name"], library.version, licence, texts))
    return lines


def add_licence(folder: Path, name: str, version: str, licence: str, texts: list[Path]) -> str:
    # A few packages lack the licences of the code that is compiled into them.
    texts = [*texts, *sorted((HERE / "licences" / name.lower()).glob("*"))]
    if not texts:
        sys.exit(f"{name} has no licence text. Add it to {HERE / 'licences' / name.lower()}.")
    (licences := folder / "licences").mkdir(exist_ok=True)
    parts = (f"===== {text.name} =====\n\n".encode() + text.read_bytes() for text in texts)
    (licences / f"{name}.txt").write_bytes(b"\n\n".join(parts))
    return f"{name} {version}: {licence}"


def bundle(target: Target, folder: Path, work: Path) -> None:
    """Fill `folder` with `python` and `licences`."""
    lines = [*add_python(target, folder, work), *add_aidcard(target, folder, work)]
    heading = (
        "aidcard comes with these programs and libraries. Each has its licence in this folder."
    )
    text = "\n".join([heading, "", *sorted(lines, key=str.lower), ""])
    (folder / "licences" / "README.txt").write_text(text, "utf-8")
    # Compiled files save several seconds at the first start, and nothing is written into the app.
    compileall.compile_dir(
        folder / "python",
        quiet=2,
        workers=0,
        stripdir=folder,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )


def windows(folder: Path, out: Path) -> Path:
    # Windows finds a DLL beside the program, so Python then needs no entry in PATH.
    for library in (folder / "python" / "Library" / "bin").glob("*.dll"):
        library.rename(folder / "python" / library.name)
    shutil.rmtree(folder / "python" / "Library")
    (folder / "bin").mkdir()
    (folder / "bin" / "aidcard.exe").write_bytes(windows_launcher())
    distlib = metadata.distribution("distlib")
    (licence,) = (file for file in distlib.files or () if "LICENSE" in file.name)
    line = add_licence(folder, "distlib", distlib.version, "PSF-2.0", [Path(licence.locate())])
    with (folder / "licences" / "README.txt").open("a", encoding="utf-8") as readme:
        print(f"{line} (the launcher aidcard.exe)", file=readme)
    for script in ("user_path.py", "open_editor.py"):
        shutil.copy(HERE / script, folder / "python")
    file = out / f"aidcard-{VERSION}-windows-setup.exe"
    settings = {"VERSION": VERSION, "SOURCE": folder, "OUT": file.resolve()}
    run(
        "makensis", "-V2", "-WX", *(f"-D{k}={v}" for k, v in settings.items()), HERE / "windows.nsi"
    )
    return file


def windows_launcher() -> bytes:
    """Return an `.exe` like those that pip makes, but with a relative path to Python."""
    with zipfile.ZipFile(script := io.BytesIO(), "w") as archive:
        archive.writestr(
            zipfile.ZipInfo("__main__.py"),
            "from aidcard.cli import main\nmain(prog_name='aidcard')\n",
        )
    launcher = resources.files("distlib").joinpath("t64.exe").read_bytes()
    return launcher + b'#!<launcher_dir>\\"..\\python\\python.exe" -I\n' + script.getvalue()


def macos(folder: Path, out: Path, name: str) -> Path:
    contents = folder.parent / "aidcard.app" / "Contents"
    (contents / "MacOS").mkdir(parents=True)
    folder.rename(contents / "Resources")
    (contents / "Resources" / "bin").mkdir()
    for script, place in (("macos_app.sh", "MacOS"), ("macos_command.sh", "Resources/bin")):
        Path(shutil.copy(HERE / script, contents / place / "aidcard")).chmod(0o755)
    about = {
        "CFBundleExecutable": "aidcard",
        "CFBundleIdentifier": "org.aidcard.aidcard",
        "CFBundleName": "aidcard",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": VERSION,
        "CFBundleVersion": VERSION,
        "LSMinimumSystemVersion": MACOS,
        # Without this, macOS asks to install Rosetta for an app that starts with a script.
        "LSArchitecturePriority": [name.removeprefix("macos-")],
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(about))
    file = out / f"aidcard-{VERSION}-{name}.tar.gz"
    with tarfile.open(file, "w:gz") as archive:
        archive.add(contents.parent, "aidcard.app", filter=without_owner)
    return file


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--out", type=Path, default=ROOT / "dist")
    options = parser.parse_args()
    if not sys.version.startswith(f"{PYTHON}."):
        sys.exit(f"Run this with Python {PYTHON}, because it compiles files for that version.")
    options.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        folder = Path(work, "aidcard")
        bundle(TARGETS[options.target], folder, Path(work))
        if options.target == "windows":
            print(windows(folder, options.out))
        else:
            print(macos(folder, options.out, options.target))


if __name__ == "__main__":
    main()
