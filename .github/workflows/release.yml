# Attaches the wheel and the static site to a release, so that neither needs building.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  attach:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Build
        run: |
          make wheel build
          .venv/bin/python -m zipfile --create dist/sheshbesh-site.zip dist/site
      - name: Attach
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: gh release upload --clobber "$TAG" dist/sheshbesh-*.whl dist/sheshbesh-site.zip
