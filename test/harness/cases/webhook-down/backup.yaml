apiVersion: example.com/v2
kind: Widget
metadata: {namespace: shop, name: dial, uid: "dial-1", resourceVersion: "7", managedFields: [{manager: m, operation: Update, apiVersion: example.com/v2, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:copy": {}}}}]}
spec: {copy: v2}
---
apiVersion: example.com/v1
kind: Widget
metadata: {namespace: shop, name: dial, uid: "dial-1", resourceVersion: "7", managedFields: [{manager: m, operation: Update, apiVersion: example.com/v2, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:copy": {}}}}]}
spec: {copy: v1}
