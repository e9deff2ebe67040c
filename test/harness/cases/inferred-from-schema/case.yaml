about: No rule knows the kind. It is relabelled to the version that loses nothing.
target: {kubernetes: "1.34"}
expect:
  summary: 1 converted
