about: The copies are equal, so the first will do and the tarball stays unread.
source: "1.21"
target: {kubernetes: "1.21"}
expect:
  skipped: [ingresses.networking.k8s.io shop/web]
  tarballRead: false
