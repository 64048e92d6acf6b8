name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
    inputs:
      release-options:
        description: For ./dev release.
        type: string
        default: ""

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update -qq && apt-get install -qq -y bzip2 ca-certificates curl git
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: {node-version: 20}
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - run: git config --global --add safe.directory "$PWD" && bash .ci/run

  release:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update -qq && apt-get install -qq -y bzip2 ca-certificates curl git
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: {node-version: 20}
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - run: ./dev release ${OPTIONS:+"$OPTIONS"}
        env:
          OPTIONS: ${{ inputs.release-options }}
      - run: ./dev test --release release_
      - uses: actions/upload-artifact@v4
        with: {name: release, path: build/release}

  # The wheels, on the systems that they are for.
  released:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    defaults:
      run: {shell: bash}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: {python-version: "3.12"}
      - uses: actions/download-artifact@v5
        with: {name: release, path: build/release}
      - run: pip install pytest jsonschema && pip install --no-index --find-links build/release citevet
      - run: |
          CITEVET_RELEASED=$(python -c 'import citevet; print(citevet.program_path())')
          export CITEVET_RELEASED PYTHONUTF8=1
          cd tests/e2e
          pytest test_fixtures.py test_rule_examples.py test_promises.py test_paths.py

  macos-from-source:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: {python-version: "3.12"}
      - run: brew install meson pkgconf jansson pcre2 utf8proc libyaml yaz check && pip install pytest jsonschema
      - run: ./dev test --quick fixtures rule_examples promises paths
