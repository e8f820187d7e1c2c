name: annals
description: Install a release of annals, and build the site of the release notes or check the upgrades of a pull request.

inputs:
  version:
    description: The release of annals, like 1.2.3, or "latest".
    required: true
  mode:
    description: With "build", write the site. With "plan", write the plan of all products to the summary of the job.
    default: build
  working-directory:
    description: The folder that holds annals.toml or the changelog.
    default: .
  base-url:
    description: The URL that the site will have. It overrules base_url in annals.toml.
    default: ""
  output:
    description: The folder to write, relative to working-directory. It overrules output in annals.toml.
    default: ""
  since:
    description: For a plan, the git ref to compare the running versions with. Empty plans to the latest releases.
    default: ${{ github.event.pull_request.base.sha }}
  uses:
    description: For a plan, your own files and folders, one on each line.
    default: ""
  fail-on:
    description: For a plan, the conditions that fail the job. Empty checks none.
    default: action,removal
  accept-from:
    description: For a plan, a file that lists the entries which may pass.
    default: ""

runs:
  using: composite
  steps:
    - name: Install annals
      shell: bash
      env:
        VERSION: ${{ inputs.version }}
        MODE: ${{ inputs.mode }}
      run: |
        [[ $MODE == build || $MODE == plan ]] || { echo 'the input mode must be "build" or "plan"' >&2; exit 2; }
        export ANNALS_INSTALL_DIR=$RUNNER_TEMP/annals
        PATH=$ANNALS_INSTALL_DIR:$PATH sh "$GITHUB_ACTION_PATH/install.sh" "${VERSION:?set the input version}"
        echo "$ANNALS_INSTALL_DIR" >>"$GITHUB_PATH"
    - name: Build the site
      if: inputs.mode == 'build'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE_URL: ${{ inputs.base-url }}
        OUTPUT: ${{ inputs.output }}
      run: annals build ${BASE_URL:+--base-url "$BASE_URL"} ${OUTPUT:+--output "$OUTPUT"}
    - name: Plan the upgrades
      if: inputs.mode == 'plan'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SINCE: ${{ inputs.since }}
        USES: ${{ inputs.uses }}
        FAIL_ON: ${{ inputs.fail-on }}
        ACCEPT_FROM: ${{ inputs.accept-from }}
      run: |
        # A runner's own cache could lack the release that is asked about.
        export ANNALS_CACHE_DIR=${ANNALS_CACHE_DIR:-$RUNNER_TEMP/annals-cache}
        # By default, actions/checkout brings only one commit.
        if [[ $SINCE ]] && ! git rev-parse --verify --quiet --end-of-options "$SINCE^{commit}" >/dev/null; then
          git fetch --quiet --no-tags --depth=1 -- origin "$SINCE"
          SINCE=$(git rev-parse FETCH_HEAD)
        fi
        flags=(${SINCE:+--since "$SINCE"} ${FAIL_ON:+--fail-on "$FAIL_ON"} ${ACCEPT_FROM:+--accept-from "$ACCEPT_FROM"})
        while read -r path; do
          flags+=(${path:+--uses "$path"})
        done <<<"$USES"
        annals diff --all --format markdown "${flags[@]}" >>"$GITHUB_STEP_SUMMARY"
