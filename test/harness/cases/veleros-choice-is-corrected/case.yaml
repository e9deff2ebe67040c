about: Velero chose per group a version that the target does not serve for this resource.
source: "1.21"
veleroChooses: v1
target: {kubernetes: "1.18"}
expect: {summary: 1 switched}
