apiVersion: v1
kind: Service
metadata:
  name: converted
  namespace: shop
  annotations: {velero-skew/lost: '["spec.topologyKeys"]'}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata:
  name: restored
  namespace: shop
  labels: {velero.io/restore-name: first}
  annotations: {velero-skew/lost: '["spec.topologyKeys"]', velero-skew/from: v1, velero-skew/changed: "[]", team: shop}
spec: {ports: [{port: 80}]}
