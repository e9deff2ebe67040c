{apiVersion: example.com/v1, kind: Widget, metadata: {name: dial, namespace: shop, labels: {app: dial}}, spec: {size: 1, routes: [front, back]}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: huge, namespace: shop, labels: {app: huge}}, spec: {size: 10, routes: [huge]}}
