name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    # Named, so that a failure inside a pipe fails the step.
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      # The tests run on the newest Rust. The script pins the one that lints.
      - run: .ci/run

  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: cargo test --locked -- --include-ignored

  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - run: rustup update stable
      # The checkout is the pull request merged into its base branch, which is the first parent.
      - run: scripts/gate.sh HEAD^1 --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
