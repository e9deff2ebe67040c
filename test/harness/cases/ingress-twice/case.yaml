about: Of two copies the better is restored. A sole copy is converted.
source: "1.21"
target: {kubernetes: "1.34"}
expect:
  skipped: [ingresses.extensions shop/web]
  summary: 1 converted, 1 skipped
