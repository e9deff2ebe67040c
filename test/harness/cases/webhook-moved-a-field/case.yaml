about: A field that the source's webhook renamed is not lost.
target: {kubernetes: "1.34"}
expect: {summary: "1 switched, 0 converted, 0 skipped, 0 failed. No restored object lost a value."}
