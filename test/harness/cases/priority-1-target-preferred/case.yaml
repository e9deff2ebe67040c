about: The backup holds the target's preferred version.
target: {kubernetes: "1.34"}
expect:
  log: ["switch widgets.example.com shop/dial from example.com/v1 to example.com/v2 (priority 1)", "from the server's own copy"]
  summary: 1 switched, 0 converted
