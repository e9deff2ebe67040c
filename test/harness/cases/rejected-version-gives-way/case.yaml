about: The preferred version rejects the object, and the next takes it whole.
target: {kubernetes: "1.34"}
expect:
  log: ["passed over: in v2, the target would reject it"]
