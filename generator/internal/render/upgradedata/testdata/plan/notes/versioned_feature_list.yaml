- name: QuietBoot
  versionedSpecs:
  - default: false
    lockToDefault: false
    preRelease: Alpha
    version: "1.1"
  - default: true
    lockToDefault: false
    preRelease: Beta
    version: "1.2"
