{apiVersion: example.com/v1, kind: Widget, metadata: {name: dial, namespace: shop}, spec: {size: 1, routes: [same, different, absent]}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: foreign, namespace: shop}, spec: {size: 1, routes: [of-foreign]}}
