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
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # annals reads the tags and the history
      - id: pages
        uses: actions/configure-pages@v6
<<- if .Release >>
      - uses: annals/annals@v<< .Release >>
        with:
          version: << quote .Release >>
  <<- if .Folder >>
          working-directory: << quote .Folder >>
  <<- end >>
  <<- if not .HasAddress >>
          base-url: ${{ steps.pages.outputs.base_url }}
  <<- end >>
<<- else >>
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - run: << .Annals >> build<< if not .HasAddress >> --base-url "$BASE_URL"<< end >>
  <<- if .Folder >>
        working-directory: << quote .Folder >>
  <<- end >>
        env:
          CGO_ENABLED: "0"
          GOTOOLCHAIN: auto # fetches a newer Go if annals needs one
  <<- if not .HasAddress >>
          BASE_URL: ${{ steps.pages.outputs.base_url }}
  <<- end >>
<<- end >>
      - uses: actions/upload-pages-artifact@v5
        with:
          path: << quote .OutputFromTop >>
          include-hidden-files: true # such as .well-known/
      - id: deploy
        uses: actions/deploy-pages@v5
