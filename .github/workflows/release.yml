# Publishes a tag as a GitHub release with archives, and on npm. It needs the secret NPM_TOKEN, for annals and the scope @annals.
name: Release

on:
  push:
    tags:
      - v[0-9]+.[0-9]+.[0-9]+
      - v[0-9]+.[0-9]+.[0-9]+-alpha.[0-9]+
      - v[0-9]+.[0-9]+.[0-9]+-beta.[0-9]+
      - v[0-9]+.[0-9]+.[0-9]+-rc.[0-9]+

permissions:
  contents: write
  id-token: write # for npm's provenance

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: goreleaser/goreleaser-action@v7
        with:
          version: "~> v2"
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      - run: node npm/pack.mjs dist
      - name: Publish on npm
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          tag=latest
          [[ $GITHUB_REF_NAME != *-* ]] || tag=next
          # The launcher comes last, so that nobody gets it before its binary.
          for package in ./dist/npm/platforms/*.tgz ./dist/npm/*.tgz; do
            npm publish "$package" --provenance --access public --tag "$tag"
          done
