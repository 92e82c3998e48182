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
outputs:
  bundle:
    description: The path of bundle.md.
    value: ${{ steps.fetch.outputs.bundle }}
runs:
  using: composite
  steps:
    # Built from the action's own folder, so that the workspace's cargo settings play no part.
    - name: Install fetch-ci
      shell: bash
      run: |
        if ! command -v fetch-ci > /dev/null; then
          cd "$GITHUB_ACTION_PATH"
          cargo install --locked --no-default-features --bin fetch-ci --root "$RUNNER_TEMP/curbs" --path .
          echo "$RUNNER_TEMP/curbs/bin" >> "$GITHUB_PATH"
        fi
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
