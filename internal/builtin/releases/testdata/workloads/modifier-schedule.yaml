apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
  namespace: shop
  resourceVersion: '7'
  uid: 547bdef6-33bf-4150-a1d6-7dd92eaa8f18
spec:
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - image: registry.example.com/app:1
            name: app
          restartPolicy: Never
          terminationGracePeriodSeconds: 0
  schedule: CRON_TZ=Asia/Tokyo 0 9 * * *
