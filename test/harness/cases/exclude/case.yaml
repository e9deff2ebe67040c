about: An excluded resource is left for another plugin.
target: {kubernetes: "1.34"}
config: {exclude: cronjobs.batch}
expect: {summary: "1 switched, 0 converted"}
