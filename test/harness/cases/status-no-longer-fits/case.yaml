about: Velero restores the status in its old shape.
target: {kubernetes: "1.34"}
restore: {restoreStatus: {includedResources: [widgets]}}
expect: {summary: lost status.state, event: status.state}
