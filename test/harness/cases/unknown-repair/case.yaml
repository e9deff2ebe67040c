about: A code that is no repair is a broken configuration.
source: "1.25"
target: {kubernetes: "1.34"}
config: {repairs: -seccomp}
planDiffers: A plan ends with the mistake.
expect:
  summary: there is no repair "seccomp"; the repairs are address-type
  summaryError: there is no repair "seccomp"
