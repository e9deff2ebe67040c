about: The restore has just created the CRD. Its objects need nothing, nor is the tarball read.
source: "1.34"
target: {kubernetes: "1.34"}
expect: {tarballRead: false}
