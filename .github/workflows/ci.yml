name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: Node.js ${{ matrix.node }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    container:
      # .ci/run installs Debian 12's searx, Chromium and PostgreSQL.
      image: node:${{ matrix.node }}-bookworm
      # An init reaps the processes that tests kill, and Chromium needs the shared memory.
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Let git read a checkout that another user owns
        run: git config --global --add safe.directory '*'
      - name: Keep the language model between runs
        uses: actions/cache@v4
        with:
          path: ~/.cache/askbook/models
          key: models-${{ hashFiles('kernel-lib/src/models/store/**') }}
      - run: .ci/run
      - run: npm run test:install
