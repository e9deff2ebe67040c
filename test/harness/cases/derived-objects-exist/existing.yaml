{apiVersion: example.com/v2, kind: Widget, metadata: {name: dial, namespace: shop}, spec: {size: 1}}
---
{apiVersion: example.com/v2, kind: Widget, metadata: {name: foreign, namespace: shop}, spec: {size: 2}}
---
{apiVersion: example.com/v2, kind: Route, metadata: {name: same, namespace: shop}, spec: {widget: dial, port: 80}}
---
{apiVersion: example.com/v2, kind: Route, metadata: {name: different, namespace: shop}, spec: {widget: other, port: 80}}
