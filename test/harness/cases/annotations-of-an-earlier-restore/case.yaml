about: What an earlier restore wrote is removed where this one has nothing to say. What skew convert wrote into the backup stays.
source: "1.34"
target: {kubernetes: "1.34"}
expect: {tarballRead: false}
