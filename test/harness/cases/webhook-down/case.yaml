about: Only the storage version can be created while the webhook is down.
target: {kubernetes: "1.34", webhookDown: true}
expect:
  log: [a better version was passed over]
  summary: 1 switched
