{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, namespace: shop}, spec: {size: 1, routes: [own, equal, shared]}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: b, namespace: shop}, spec: {size: 1, routes: [shared]}}
---
{apiVersion: example.com/v2, kind: Route, metadata: {name: own, namespace: shop}, spec: {widget: other, port: 80}}
---
{apiVersion: example.com/v2, kind: Route, metadata: {name: equal, namespace: shop}, spec: {widget: a, port: 80}}
