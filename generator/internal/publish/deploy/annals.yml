# Publishes the release notes. Once, in the repository's settings under Pages, set the source to "GitHub Actions".
name: Release notes

on:
  push:
    branches: [main, master]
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
        with:
          fetch-depth: 0 # tags give the dates that the notes lack
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - id: pages
        uses: actions/configure-pages@v5
      - run: << .Annals >> build<< if not .HasAddress >> --base-url "$BASE_URL"<< end >>
        env:
          CGO_ENABLED: "0"
<<- if not .HasAddress >>
          BASE_URL: ${{ steps.pages.outputs.base_url }}
<<- end >>
      - uses: actions/upload-pages-artifact@v4
        with:
          path: << quote .Output >>
      - id: deploy
        uses: actions/deploy-pages@v4
