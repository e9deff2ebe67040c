about: Velero updates only in the preferred version, and the log says so.
target: {kubernetes: "1.34"}
restore: {existingResourcePolicy: update}
expect: {log: [--disable-informer-cache]}
