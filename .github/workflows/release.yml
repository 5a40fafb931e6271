name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: taiki-e/create-gh-release-action@v1
        with:
          token: ${{ secrets.GITHUB_TOKEN }}

  archives:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built in Debian 12, the program needs no newer C library than that has. With no
          # target named, the archive and the package share one build.
          - { os: ubuntu-latest, container: "rust:1-bookworm" }
          - { os: macos-latest, target: universal-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      # In a container, git does not trust the checkout, so gh cannot ask it.
      GH_REPO: ${{ github.repository }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y --no-install-recommends dpkg-dev gh jq
      - uses: dtolnay/rust-toolchain@stable
      - run: packaging/third-party-licences > THIRD-PARTY-LICENCES.txt
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: bingo
          target: ${{ matrix.target }}
          profile: dist
          locked: true
          include: README.md,CHANGELOG.md,assets,docs,LICENSE,LICENSE-FONT,THIRD-PARTY-LICENCES.txt
          checksum: sha256
          token: ${{ secrets.GITHUB_TOKEN }}
      - if: runner.os == 'Linux'
        run: packaging/deb && gh release upload "$GITHUB_REF_NAME" target/*.deb
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
