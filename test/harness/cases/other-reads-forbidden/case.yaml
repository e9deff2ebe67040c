about: Without its record, its download and its Event, a restore still converts.
tarball: download
target: {kubernetes: "1.34", forbidden: [backups, downloadrequests, events]}
expect:
  log: [version is unknown, cannot read the backup]
  summary: 1 converted
