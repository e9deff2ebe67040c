apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    velero-skew/from: example.com/v2
  managedFields: [{manager: m, operation: Update, apiVersion: example.com/v1, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:copy": {}}}}]
  name: dial
  namespace: shop
spec:
  copy: v1
