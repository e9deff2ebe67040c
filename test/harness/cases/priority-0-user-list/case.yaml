about: The first listed version that both sides have wins, and our list wins over Velero's.
target: {kubernetes: "1.34"}
config: {versionPriority: "widgets.example.com=v9,v2beta1,v2"}
veleroPriority: widgets.example.com=v2
expect:
  log: ["switch widgets.example.com shop/dial from example.com/v1 to example.com/v2beta1 (priority 0)"]
  summary: 1 switched, 0 converted
