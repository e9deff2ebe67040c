about: Nothing changes and nothing fails. The log and the summary say what would.
source: "1.18"
target: {kubernetes: "1.34"}
config: {mode: report}
expect:
  log: [would convert cronjobs.batch, would fail widgets.example.com]
  summary: "report only, nothing was changed. Otherwise: 0 switched, 1 converted, 0 skipped, 1 failed"
