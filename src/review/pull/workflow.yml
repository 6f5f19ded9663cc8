name: Onus

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review]

permissions:
  contents: read
  pull-requests: write
  issues: read
  checks: read
  statuses: read
  actions: read

# One job a pull request. The next push waits, and then reads only what is new.
concurrency:
  group: onus-${{ github.event.pull_request.number }}

jobs:
  review:
    # A fork's run gets no secrets and cannot post. For forks, see docs/github-action.md in Onus.
    if: ${{ !github.event.pull_request.draft && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      # Replace OWNER with the account that holds your copy of Onus, and main with a commit.
      - uses: OWNER/onus@main
        with:
          model: ${{ vars.ONUS_MODEL }}
          assets-repository: ${{ vars.ONUS_ASSETS_REPO || vars.QWEN_REVIEW_ASSETS_REPO }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          GOOGLE_GENERATIVE_AI_API_KEY: ${{ secrets.GOOGLE_GENERATIVE_AI_API_KEY }}
