about: The annotation works even where the ConfigMap is broken.
target: {kubernetes: "1.34"}
config: {mode: sideways}
annotations: {velero-skew/mode: "off"}
expect: {tarballRead: false}
