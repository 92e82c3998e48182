name: fetch-ci
description: >-
  Writes the story of a failed run as Markdown and JSON, with its logs, for an agent to read.
  The token needs read access to actions, checks, contents, pull-requests and statuses.
inputs:
  target:
    description: The URL of a run, job or pull request. By default, the run that triggered this one, or else this run.
    default: ""
  out:
    description: The folder to write, inside the workspace.
    default: ci-report
  budget:
    description: The most bytes in bundle.md; 0 is no limit.
    default: "16000"
  token:
    description: The token that reads the run.
    default: ${{ github.token }}
  archive:
    description: The URL of a release archive for the runner's platform. Without one, fetch-ci is built once and cached.
    default: ""
  sha256:
    description: The checksum that the archive must have.
    default: ""
outputs:
  bundle:
    description: The path of bundle.md.
    value: ${{ steps.fetch.outputs.bundle }}
runs:
  using: composite
  steps:
    - name: Find fetch-ci, or take it from the archive
      id: find
      shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
        SHA256: ${{ inputs.sha256 }}
      run: |
        folder=$RUNNER_TEMP/curbs
        if [ -n "$ARCHIVE$SHA256" ]; then
          if [[ -z $ARCHIVE || ! $SHA256 =~ ^[0-9a-fA-F]{64}$ ]]; then
            echo "::error::Give both archive and sha256, which is 64 hexadecimal digits."
            exit 1
          fi
          mkdir -p "$folder"
          curl --fail --silent --show-error --location --retry 3 --output "$folder.tar.gz" --url "$ARCHIVE"
          if ! shasum --algorithm 256 --check --status <<< "$SHA256  $folder.tar.gz"; then
            echo "::error::The archive does not have the checksum that sha256 gives."
            exit 1
          fi
          tar -xzf "$folder.tar.gz" -C "$folder" --strip-components 1
          echo "$folder/bin" >> "$GITHUB_PATH"
        elif ! command -v fetch-ci > /dev/null; then
          # The cache's key is the source itself, since a branch or a tag can move.
          cd "$GITHUB_ACTION_PATH"
          source=$(find Cargo.* build.rs bins catalogue policies shared -type f -exec shasum {} + | sort | shasum -a 256)
          echo "key=curbs-fetch-ci-${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-${source%% *}" >> "$GITHUB_OUTPUT"
          echo "$folder/bin" >> "$GITHUB_PATH"
        fi
    - name: Restore an earlier build
      id: restore
      if: steps.find.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/curbs
        key: ${{ steps.find.outputs.key }}
    # Built from the action's own folder, so that the workspace's cargo settings play no part.
    - name: Build fetch-ci
      if: steps.find.outputs.key != '' && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        cargo install --locked --no-default-features --bin fetch-ci --root "$RUNNER_TEMP/curbs" --path .
    # Saved now: at the end of the job, a cache is saved only if the job passed.
    - name: Save the build
      if: steps.find.outputs.key != '' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/curbs
        key: ${{ steps.find.outputs.key }}
    - name: Fetch the run
      id: fetch
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        TARGET: ${{ inputs.target }}
        OUT: ${{ inputs.out }}
        BUDGET: ${{ inputs.budget }}
      # Exit 5 means that the run has not finished, as it never has when this job is part of it.
      run: |
        fetch-ci --out="$OUT" --budget="$BUDGET" ${TARGET:+-- "$TARGET"} || [ $? = 5 ]
        echo "bundle=$OUT/bundle.md" >> "$GITHUB_OUTPUT"
