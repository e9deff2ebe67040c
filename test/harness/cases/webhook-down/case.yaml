about: Only the storage version can be created while the webhook is down, and no manager may name another.
target: {kubernetes: "1.34", webhookDown: true}
expect:
  log: [a better version was passed over]
  summary: 1 switched
