about: The filter lets the extensions copy through, but not what it would become.
source: "1.21"
restore: {excludedResources: [ing]}
target: {kubernetes: "1.34"}
expect:
  skipped: [ingresses.extensions shop/web]
  log: [which the restore excludes]
  summary: 1 skipped
