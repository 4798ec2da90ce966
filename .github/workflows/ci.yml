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
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: .ci/run

  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup update stable
      - name: Compare with the base of the pull request
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: scripts/gate.sh "$BASE" --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
