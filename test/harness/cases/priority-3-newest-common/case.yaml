about: Neither preferred version is on the other side.
target: {kubernetes: "1.34"}
expect:
  log: ["switch widgets.example.com shop/dial from example.com/v1 to example.com/v2beta2 (priority 3)"]
  summary: 1 switched, 0 converted
