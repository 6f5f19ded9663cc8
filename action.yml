name: Onus review
description: Reviews a pull request, proves what it finds, and posts the review.
branding:
  icon: check-square
  color: gray-dark

inputs:
  model:
    description: The model, such as anthropic/NAME. Pass its key in `env`. With none, only the checks that need no model run.
    default: ""
  base-url:
    description: The endpoint of an openai-compatible/NAME model.
    default: ""
  pull-request:
    description: The pull request's number. By default, the one that started the workflow.
    default: ${{ github.event.pull_request.number || github.event.issue.number }}
  github-token:
    description: "Needs `pull-requests: write` to post, and `contents: write` to resolve threads or publish images."
    default: ${{ github.token }}
  comment:
    description: Whether to post the review (true or false). Posting always reviews at high effort.
    default: "true"
  effort:
    description: low, medium or high.
    default: high
  fail-on:
    description: The verdict that fails the step, block or hold. Empty never fails on a verdict.
    default: block
  run:
    description: Whether to build and test the pull request's code, in a sandbox (true or false).
    default: "true"
  gate:
    description: The axes to gate on, separated by commas. Empty gates on all that apply.
    default: ""
  language:
    description: The language of the review's prose.
    default: ""
  assets-repository:
    description: OWNER/NAME of the repository that holds evidence images. Empty posts text only.
    default: ""
  timeout-minutes:
    description: The review ends in time with what it has. Keep it below the job's own limit.
    default: "50"
  max-tokens:
    description: The most tokens that one review may spend.
    default: ""

outputs:
  verdict:
    description: ship, hold or block. Empty when there was nothing to review, or at low effort.
    value: ${{ steps.review.outputs.verdict }}
  result:
    description: The path of the review as JSON.
    value: ${{ steps.review.outputs.result }}

runs:
  using: composite
  steps:
    - name: Build Onus
      shell: bash
      working-directory: ${{ github.action_path }}
      # The step can see the model's key, so no dependency's install script runs.
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run --silent build

    - name: Set up the sandbox
      if: inputs.run == 'true' && runner.os == 'Linux'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/sandbox.sh"

    - name: Review
      id: review
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/review.sh"
      env:
        GH_TOKEN: ${{ inputs.github-token }}
        INPUT_PULL_REQUEST: ${{ inputs.pull-request }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_BASE_URL: ${{ inputs.base-url }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_EFFORT: ${{ inputs.effort }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_RUN: ${{ inputs.run }}
        INPUT_GATE: ${{ inputs.gate }}
        INPUT_LANGUAGE: ${{ inputs.language }}
        INPUT_ASSETS_REPOSITORY: ${{ inputs.assets-repository }}
        INPUT_TIMEOUT_MINUTES: ${{ inputs.timeout-minutes }}
        INPUT_MAX_TOKENS: ${{ inputs.max-tokens }}
