# Tests aidcard on Linux, Windows and macOS, and builds and tries the installers.
# For a tag that starts with "v", it also attaches the installers and the wheel to a draft release.
name: CI

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install --editable ".[dev]"
      - run: playwright install --only-shell chromium
      - run: python -m pytest
        env:
          PYTHONUTF8: "1"

  installers:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install --yes nsis
      - run: pip install ".[packaging]"
      - name: Build the installers and the wheel
        run: |
          for target in windows macos-arm64 macos-x86_64; do
            python scripts/packaging/installer.py "$target"
          done
          uv build --wheel
      - run: aidcard build --examples --out examples
      - uses: actions/upload-artifact@v6
        with:
          name: installers
          path: dist/aidcard-*
      - uses: actions/upload-artifact@v6
        with:
          name: examples
          path: examples

  try-installers:
    needs: installers
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          path: downloads
      - if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item downloads/installers/*.exe) /S
          $folder = "$env:LOCALAPPDATA/Programs/aidcard"
          & "$folder/python/python.exe" -I scripts/packaging/try_installed.py `
            "$folder/bin/aidcard.exe" --same-as downloads/examples
      - if: runner.os == 'macOS'
        run: |
          tar -xzf downloads/installers/*-macos-"$(uname -m)".tar.gz
          folder=aidcard.app/Contents/Resources
          "$folder/python/bin/python3" -I scripts/packaging/try_installed.py \
            "$folder/bin/aidcard" --same-as downloads/examples

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, tests, try-installers]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: installers
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." aidcard-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
