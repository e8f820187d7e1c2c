# Publishes the release notes. Once, in the repository's settings under Pages, set the source to "GitHub Actions".
name: Release notes

on:
  push:
    branches: [main, master]
    tags: ["**"]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  # A tag gives a release its date and its docs. But Pages takes deployments only from the default branch, and a tag may be
  # on an older one. So a tag starts this workflow again, on the default branch.
  tag:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      actions: write
    steps:
      - run: gh workflow run "$GITHUB_WORKFLOW" --repo "$GITHUB_REPOSITORY" --ref "$BRANCH"
        env:
          BRANCH: ${{ github.event.repository.default_branch }}
          GH_TOKEN: ${{ github.token }}

  publish:
    if: github.ref_type != 'tag'
    concurrency: pages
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
  <<- if not .HasURL >>
          base-url: ${{ steps.pages.outputs.base_url }}
  <<- end >>
<<- else >>
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - run: << .Annals >> build<< if not .HasURL >> --base-url "$BASE_URL"<< end >>
  <<- if .Folder >>
        working-directory: << quote .Folder >>
  <<- end >>
        env:
          CGO_ENABLED: "0"
          GOTOOLCHAIN: auto # fetches a newer Go if annals needs one
  <<- if not .HasURL >>
          BASE_URL: ${{ steps.pages.outputs.base_url }}
  <<- end >>
<<- end >>
      - uses: actions/upload-pages-artifact@v5
        with:
          path: << quote .OutputFromTop >>
          include-hidden-files: true # such as .well-known/
      - id: deploy
        uses: actions/deploy-pages@v5
