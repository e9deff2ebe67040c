about: With no tarball the object goes on as Velero alone would restore it, and the log says why.
tarball: nowhere
target: {kubernetes: "1.34"}
planDiffers: A plan always has the tarball.
expect:
  log: [cannot read the backup, 403 Forbidden]
  summary: Not allowed to read the backup's tarball
