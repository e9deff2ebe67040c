about: Between like clusters all passes untouched, with no summary.
source: "1.34"
target: {kubernetes: "1.34"}
expect: {tarballRead: false}
