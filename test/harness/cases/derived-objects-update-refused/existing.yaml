{apiVersion: example.com/v2, kind: Widget, metadata: {name: guarded, namespace: shop}, spec: {size: 2}}
---
{apiVersion: example.com/v2, kind: Widget, metadata: {name: open, namespace: shop}, spec: {size: 2}}
