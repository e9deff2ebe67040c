{apiVersion: v1, kind: Service, metadata: {name: near, namespace: shop}, spec: {ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: six, namespace: shop}, spec: {ports: [{port: 80}]}}
