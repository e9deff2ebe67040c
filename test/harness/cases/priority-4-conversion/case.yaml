about: No version is common, and the kind is built in.
source: "1.18"
target: {kubernetes: "1.34"}
expect:
  log: ["convert cronjobs.batch shop/invoices from batch/v1beta1 to batch/v1 (priority 4)"]
  summary: 0 switched, 1 converted
