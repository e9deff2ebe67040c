{apiVersion: example.com/v1, kind: Widget, metadata: {name: dial, namespace: shop}, spec: {size: 1, routes: [front, back]}}
