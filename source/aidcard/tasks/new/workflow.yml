# Checks the game on each push and pull request, and publishes the default branch on GitHub Pages.
# Before the first run, open Settings > Pages and set the source to "GitHub Actions".
name: aidcard

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          # A game's `revisions` may name tags.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install aidcard
        run: |
          pip install --requirement .github/aidcard-requirements.txt
          if ! command -v aidcard; then
            echo "::error file=.github/aidcard-requirements.txt::Add the address of aidcard to .github/aidcard-requirements.txt."
            exit 1
          fi
      - name: Check the game
        run: aidcard check . --format github
      - name: Build the game
        run: |
          aidcard build . --public --language all --out "$RUNNER_TEMP/build"
          mv "$RUNNER_TEMP"/build/*/ "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
