name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  download:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
          # The download needs a C library as new as its builder's, so an older Ubuntu serves more people.
          - { system: linux, runner: ubuntu-22.04 }
    steps:
      - name: Keep the line endings of the tests' files
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Check, test, package and try the download
        if: matrix.system == 'linux'
        run: bash .ci/run

      - name: Test
        if: matrix.system != 'linux'
        run: python run.py test
      - name: Install NSIS
        if: matrix.system == 'windows'
        run: choco install nsis --yes --no-progress
      - name: Package
        if: matrix.system != 'linux'
        run: python run.py package ${{ matrix.system }}

      - name: Install the download
        if: matrix.system == 'windows'
        shell: pwsh
        run: Start-Process -Wait -FilePath (Get-Item dist/*-setup.exe).FullName -ArgumentList /S
      - name: Try the installed program
        if: matrix.system == 'windows'
        run: bash .ci/try-download "$(cygpath "$LOCALAPPDATA")/Programs/Enfilade/enfilade-cli.exe"
      - name: Try the program in the disk image
        if: matrix.system == 'macos'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          bash .ci/try-download "$RUNNER_TEMP/image/Enfilade.app/Contents/MacOS/enfilade"

      - uses: actions/upload-artifact@v4
        with:
          name: Enfilade-${{ matrix.system }}
          path: dist/Enfilade-*
          if-no-files-found: error
