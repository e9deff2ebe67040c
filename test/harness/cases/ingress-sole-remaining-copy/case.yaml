about: The filter leaves only the lesser copy.
source: "1.21"
restore: {includedResources: [ingresses.extensions]}
target: {kubernetes: "1.34"}
expect: {summary: 1 converted}
