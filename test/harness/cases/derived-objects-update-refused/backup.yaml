{apiVersion: example.com/v1, kind: Widget, metadata: {name: guarded, namespace: shop}, spec: {size: 1, routes: [of-guarded]}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: open, namespace: shop}, spec: {size: 1, routes: [of-open]}}
