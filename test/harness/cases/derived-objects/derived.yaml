apiVersion: example.com/v2
kind: Route
metadata:
  annotations:
    velero-skew/from: example.com/v1
  labels:
    app: dial
    velero.io/backup-name: backup
    velero.io/restore-name: restore
  name: front
  namespace: store
spec:
  widget: dial
---
apiVersion: example.com/v2
kind: Route
metadata:
  annotations:
    velero-skew/from: example.com/v1
  labels:
    app: dial
    velero.io/backup-name: backup
    velero.io/restore-name: restore
  name: back
  namespace: store
spec:
  widget: dial
