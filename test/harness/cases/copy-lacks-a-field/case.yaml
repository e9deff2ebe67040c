about: The source itself pruned tint and mode from its v1 copy. Only tint was the user's.
target: {kubernetes: "1.34"}
expect:
  summary: "1 with losses: widgets.example.com shop/dial lost spec.tint."
  event: spec.tint
