about: Without the backup's Pods a workload goes on as it is, and is said to be unchecked.
source: "1.24"
target: {kubernetes: "1.25"}
tarball: nowhere
planDiffers: A plan has the tarball.
expect:
  log: [what a PodSecurityPolicy wrote into them is not known]
  summary: 1 could not be fully checked
