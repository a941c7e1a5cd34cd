# Copy to .github/workflows/tick.yml in a private copy of the project. See deploy/README.md.
name: tick

on:
  schedule:
    # Off the hour, when GitHub is busiest and drops the most scheduled runs.
    - cron: "7,22,37,52 * * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: toader-tick
  cancel-in-progress: false

jobs:
  tick:
    # GitHub's terms keep its own runners for building and testing software.
    runs-on: [self-hosted, linux]
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install
        run: >-
          python3 -m venv ~/toader-venv &&
          ~/toader-venv/bin/pip install -q -c constraints.txt ".[postgres]"
      - name: Tick
        env:
          SETTINGS: ${{ secrets.TOADER_TOML }}
          TOADER_DATABASE_URL: ${{ secrets.TOADER_DATABASE_URL }}
          TUMBLR_CONSUMER_KEY: ${{ secrets.TUMBLR_CONSUMER_KEY }}
          TUMBLR_CONSUMER_SECRET: ${{ secrets.TUMBLR_CONSUMER_SECRET }}
          TUMBLR_TOKEN: ${{ secrets.TUMBLR_TOKEN }}
          TUMBLR_TOKEN_SECRET: ${{ secrets.TUMBLR_TOKEN_SECRET }}
        run: |
          if [ -z "$TOADER_DATABASE_URL" ] || [ -z "$SETTINGS" ]; then
            echo "::error::Set the TOADER_DATABASE_URL and TOADER_TOML secrets."
            exit 2
          fi
          # Outside the workspace, which is emptied: a tick remembers there that it has been failing.
          export TOADER_HOME="$HOME/toader-actions"
          umask 077
          mkdir -p "$TOADER_HOME"
          printf '%s\n' "$SETTINGS" > "$TOADER_HOME/toader.toml"
          status=0
          "$HOME/toader-venv/bin/toader" tick || status=$?
          if [ "$status" -eq 75 ]; then
            echo "::warning::The tick must wait, for the reason above. The next run will try again."
            exit 0
          fi
          exit "$status"
