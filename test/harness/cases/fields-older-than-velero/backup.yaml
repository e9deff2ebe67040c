{apiVersion: v1, kind: Service, metadata: {name: near, namespace: shop}, spec: {ports: [{port: 80}], topologyKeys: ["*"]}}
---
{apiVersion: v1, kind: Service, metadata: {name: six, namespace: shop}, spec: {ports: [{port: 80}], ipFamily: IPv6}}
