apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: invoices}
spec:
  schedule: "0 3 * * *"
  timeZone: Asia/Tokyo
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: job, image: "old.example/job:1"}]}}}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {namespace: shop, name: dial, uid: "dial-1", resourceVersion: "7"}
spec: {copy: v1}
---
apiVersion: example.com/v1beta1
kind: Widget
metadata: {namespace: shop, name: dial, uid: "dial-1", resourceVersion: "7"}
spec: {copy: v1beta1}
