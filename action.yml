name: prgate
description: Checks a pull request's description, claims and checklist against its diff.
branding:
  icon: check-square
  color: green

inputs:
  token:
    description: Reads the live description, and the diff and policy when the checkout lacks them. It is never used to write.
    default: ${{ github.token }}
  profile:
    description: "`standard` or `strict`, in place of the policy's profile."
    default: ""
  config:
    description: A file whose keys beat the base's policy. Keep it out of the pull request's reach.
    default: ""
  audit:
    description: "`true` also has a model hold each statement to the diff. Name the model under `audit` in policy, and define it in `config`."
    default: "false"

outputs:
  verdict:
    description: "`pass`, `fail` or `skipped`. It is empty when prgate could not check."
    value: ${{ steps.check.outputs.verdict }}

runs:
  using: composite
  steps:
    - name: Install prgate
      shell: bash
      # Away from the checkout, where `python -m` would import the pull request's own files.
      working-directory: ${{ runner.temp }}
      env:
        PRGATE_EXTRAS: ${{ inputs.audit == 'true' && '[models]' || '' }}
      run: |
        python3 -m venv prgate
        prgate/bin/pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH$PRGATE_EXTRAS"
    - name: Check the pull request
      id: check
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PRGATE_PROFILE: ${{ inputs.profile }}
        PRGATE_CONFIG: ${{ inputs.config }}
        PRGATE_AUDIT: ${{ inputs.audit == 'true' && 'yes' || '' }}
      run: |
        "$RUNNER_TEMP/prgate/bin/prgate" check ${PRGATE_AUDIT:+--audit} \
          ${PRGATE_PROFILE:+--profile "$PRGATE_PROFILE"} ${PRGATE_CONFIG:+--config "$PRGATE_CONFIG"}
