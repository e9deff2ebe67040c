about: The target serves the source's preferred version, so the object needs nothing.
target: {kubernetes: "1.34"}
