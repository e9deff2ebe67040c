---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: invoices
spec:
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - image: example.com/invoices:1
            name: invoices
          restartPolicy: Never
  schedule: 0 3 * * *
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  rules:
  - host: shop.example.com
    http:
      paths:
      - backend:
          service:
            name: web
            port:
              number: 80
        path: /
        pathType: ImplementationSpecific
