---
name: Test

"on":
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1" # `make versions` takes the newest releases

permissions:
  contents: read

jobs:
  test:
    name: make ${{ matrix.targets }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        targets: [test, test-full, clouds]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: |
            3.10
            3.13
            3.11
      - name: Take a fresh seed for the weekly run
        if: github.event_name == 'schedule'
        run: echo "TEST_SEED=$((RANDOM * 32768 + RANDOM))" | tee -a "$GITHUB_ENV"
      - run: make ${{ matrix.targets }}
