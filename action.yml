name: annals
description: Install a release of annals, and build the site of the release notes.

inputs:
  version:
    description: The release of annals, like 1.2.3, or "latest".
    required: true
  working-directory:
    description: The folder that holds annals.toml or the changelog.
    default: .
  base-url:
    description: The URL that the site will have. It overrules base_url in annals.toml.
    default: ""
  output:
    description: The folder to write, relative to working-directory. It overrules output in annals.toml.
    default: ""

runs:
  using: composite
  steps:
    - name: Install annals
      shell: bash
      env:
        VERSION: ${{ inputs.version }}
      run: |
        export ANNALS_INSTALL_DIR=$RUNNER_TEMP/annals
        PATH=$ANNALS_INSTALL_DIR:$PATH sh "$GITHUB_ACTION_PATH/install.sh" "${VERSION:?set the input version}"
        echo "$ANNALS_INSTALL_DIR" >>"$GITHUB_PATH"
    - name: Build the site
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE_URL: ${{ inputs.base-url }}
        OUTPUT: ${{ inputs.output }}
      run: annals build ${BASE_URL:+--base-url "$BASE_URL"} ${OUTPUT:+--output "$OUTPUT"}
