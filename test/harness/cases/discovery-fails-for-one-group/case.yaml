about: That group is left to Velero, and the others still convert.
source: "1.18"
target:
  kubernetes: "1.34"
  serves: [{group: example.com, plural: widgets, kind: Widget, versions: [v2]}]
  failing: [example.com]
expect:
  log: [cannot tell which versions the target serves]
  summary: "1 converted, 0 skipped, 0 failed. 1 could not be fully checked"
  summaryError: 1 could not be fully checked
