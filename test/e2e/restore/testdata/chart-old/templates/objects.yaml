apiVersion: networking.k8s.io/v1beta1
kind: Ingress
metadata:
  name: storefront
spec:
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            backend: {serviceName: web, servicePort: 80}
---
apiVersion: batch/v1beta1
kind: CronJob
metadata:
  name: invoices
spec:
  schedule: "0 3 * * *"
  startingDeadlineSeconds: 60
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: job, image: "old.example/invoices:1"}]
