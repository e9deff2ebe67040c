about: Velero's own ConfigMap is read, and a bad line in it is passed over.
target: {kubernetes: "1.34"}
veleroPriority: "nonsense\nwidgets.example.com=v2beta1"
expect:
  log: ["switch widgets.example.com shop/dial from example.com/v1 to example.com/v2beta1 (priority 0)"]
  summary: 1 switched, 0 converted
