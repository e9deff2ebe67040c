apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    velero-skew/changed: '["apiVersion: relabelled from v1alpha1 to v1: inferred from
      the target''s schema, as no rule converts it"]'
    velero-skew/from: example.com/v1alpha1
  name: dial
  namespace: shop
spec:
  size: 9007199254740993
