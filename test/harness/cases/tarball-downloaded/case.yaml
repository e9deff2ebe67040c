about: The server's copy is out of reach.
tarball: download
target: {kubernetes: "1.34"}
expect:
  log: [through a DownloadRequest]
  summary: 1 switched
