name: CI

on:
  push:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          # check compares with an earlier commit.
          fetch-depth: 0
          persist-credentials: false
      - name: Fetch the commit that a force push replaced
        if: github.event.forced && github.ref_name == github.event.repository.default_branch
        # If the commit is gone, check says so.
        continue-on-error: true
        env:
          BEFORE: ${{ github.event.before }}
          TOKEN: ${{ github.token }}
        run: |
          git -c credential.helper='!f() { echo username=x-access-token; echo "password=$TOKEN"; }; f' \
            fetch origin "$BEFORE"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Install
        run: npm ci
      - name: Build
        run: npm run build
      - name: Test
        run: npm run test
      - name: Verify the reference server and client
        run: npm run verify
      - name: Generated files are current
        run: npm run generate -- --check
      - name: Lint
        if: ${{ !cancelled() }}
        run: npm run lint -- --format github
      - name: Check for breaking changes
        if: ${{ !cancelled() }}
        run: npm run check -- --format github
      - name: Write the job summary
        if: ${{ !cancelled() }}
        # Exit code 1 means findings, for which the steps above have already failed the job.
        run: |
          for command in lint check; do
            node_modules/.bin/mcp-extension "$command" --format markdown || [ $? -eq 1 ]
            echo
          done >> "$GITHUB_STEP_SUMMARY"
