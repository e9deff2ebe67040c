apiVersion: batch/v1
kind: CronJob
metadata:
  name: invoices
  namespace: shop
spec:
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - image: old.example/job:1
            name: job
          restartPolicy: Never
  schedule: 0 3 * * *
  timeZone: Asia/Tokyo
---
apiVersion: example.com/v1
kind: Widget
metadata:
  name: dial
  namespace: shop
spec:
  copy: v1
