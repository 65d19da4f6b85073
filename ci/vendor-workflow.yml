# A sample for a JVM team: copy it to .github/workflows/jvmti-gate.yml, and edit the two marked places.
#
# Record the first baseline on your own machine, review it, and commit it:
#   printf 'format = 2\nextends = "hotspot-25"\n' >jvmti-baseline.toml   # if your VM derives from that
#   jvmti-gate run --vm path/to/your/jdk --baseline jvmti-baseline.toml --update-baseline
# From then on, any change from it fails the job: a regression, and a fix too.
# Once a night it also hunts for defects that the baseline does not list.
name: JVMTI conformance

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 1 * * *"

permissions:
  contents: read

env:
  # Edit: where you keep jvmti-gate. Pin a commit, since a newer suite has more checks.
  JVMTI_GATE: git+https://example.org/jvmti-gate.git@COMMIT

jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4

      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      # This JDK and these headers only build the suite. A wheel needs neither step.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"
      - run: sudo apt-get update && sudo apt-get install --yes libffi-dev zlib1g-dev

      - name: Install jvmti-gate
        run: pip install "$JVMTI_GATE"

      # Edit: build or download the JDK under test, and name its home.
      - name: Build the JVM
        run: |
          make images
          echo "JDK_UNDER_TEST=$PWD/build/images/jdk" >> "$GITHUB_ENV"

      - name: Gate it
        run: jvmti-gate run --vm "$JDK_UNDER_TEST" --baseline jvmti-baseline.toml --out gate-out

      # Each night goes on from the last: with new scenarios, and with those of its findings on the new build.
      - if: github.event_name == 'schedule' && !cancelled()
        uses: actions/cache/restore@v4
        with:
          path: hunt-out
          key: hunt-${{ github.run_id }}
          restore-keys: hunt-

      - name: Hunt, at night
        if: github.event_name == 'schedule' && !cancelled()
        run: jvmti-gate hunt --vm "$JDK_UNDER_TEST" --baseline jvmti-baseline.toml --time 4h --out hunt-out

      - if: github.event_name == 'schedule' && !cancelled()
        uses: actions/cache/save@v4
        with:
          path: hunt-out
          key: hunt-${{ github.run_id }}

      - name: Keep the report, the results and any crash logs
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: jvmti-gate
          path: |
            gate-out
            hunt-out
