about: The one file that the server has open under a fitting name is another backup.
tarball: other
target: {kubernetes: "1.34"}
expect:
  log: [through a DownloadRequest]
  summary: 1 switched
