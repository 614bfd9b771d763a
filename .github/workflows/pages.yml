# Puts the static site on GitHub Pages. docs/hosting.md says what to switch on.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - id: pages
        uses: actions/configure-pages@v5
      - name: Build the site
        env:
          SHESHBESH_ADDRESS: ${{ steps.pages.outputs.base_url }}
          SHESHBESH_RELAY: ${{ vars.SHESHBESH_RELAY }}
        # Pages compresses by itself.
        run: |
          make build
          find dist/site \( -name '*.br' -o -name '*.gz' \) -delete
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site
      - id: deploy
        uses: actions/deploy-pages@v4
