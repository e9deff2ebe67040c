about: Velero has chosen the version that we would have.
source: "1.34"
veleroChooses: v1
target: {kubernetes: "1.34"}
expect: {tarballRead: false}
