name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -r scripts/package/requirements.txt
      - run: scripts/package.sh archives
      - name: The wheel installs and counts
        run: |
          pip install --no-index archives/*.whl
          test "$(nqueens 14)" = 365596
      - name: The tag is the program's version
        run: ls archives/nqueens-"${GITHUB_REF_NAME#v}"-*
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: archives

  publish:
    needs: archive
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum nqueens* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes nqueens* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
