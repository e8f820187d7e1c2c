version: 2

project_name: annals

builds:
  - main: ./cmd/annals
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

# install.sh finds an archive in SHA256SUMS by the end of its name, and the binary at its top.
archives:
  - name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md]

checksum:
  name_template: SHA256SUMS

release:
  # A candidate is not what install.sh takes for the latest release.
  prerelease: auto
  extra_files:
    - glob: install.sh
