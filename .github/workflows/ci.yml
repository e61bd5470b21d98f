# This workflow has not been run yet: it has only passed actionlint. Once a job has passed, say so
# under "Where each has run" in docs/backends.md.
#
# It tests each backend on its own kernel. The maintainers' checks are left to .ci/run.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: gcc:16
      # Docker's defaults forbid io_uring, and may leave no IPv6 loopback.
      options: --security-opt seccomp=unconfined --sysctl net.ipv6.conf.all.disable_ipv6=0
    steps:
      - uses: actions/checkout@v6
      - run: apt-get update && apt-get install --yes --no-install-recommends doctest-dev liburing-dev
      - name: Test every chapter but 13, which is for Windows
        run: |
          for chapter in chapters/*/; do
            [ "$chapter" = chapters/13-iocp/ ] || make test CH="$chapter"
          done
      - run: .ci/test-backends epoll select io_uring kqueue

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    env:
      CXX: g++-16
      MAKE: gmake
    steps:
      - uses: actions/checkout@v6
      - run: brew install gcc@16 make doctest
      - run: gmake run CH=12
      - run: .ci/test-backends kqueue select

  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v6
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          update: true
          install: make mingw-w64-ucrt-x86_64-gcc mingw-w64-ucrt-x86_64-doctest
      - run: make run CH=13
      - run: .ci/test-backends iocp

  freebsd:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: vmactions/freebsd-vm@v1
        with:
          usesh: true
          copyback: false
          prepare: pkg install -y gcc16 gmake doctest
          run: |
            set -e
            export CXX=g++16 MAKE=gmake LDFLAGS=-Wl,-rpath,/usr/local/lib/gcc16
            gmake run CH=12
            .ci/test-backends kqueue select
