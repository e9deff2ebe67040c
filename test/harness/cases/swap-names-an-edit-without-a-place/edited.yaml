apiVersion: example.com/v1
kind: Widget
metadata: {namespace: shop, name: dial, labels: {edited: "yes"}}
spec: {size: 5}
