apiVersion: example.com/v2
kind: Route
metadata:
  annotations:
    velero-skew/from: example.com/v1
  labels:
    velero.io/backup-name: backup
    velero.io/restore-name: restore
  name: of-open
  namespace: shop
spec:
  widget: open
