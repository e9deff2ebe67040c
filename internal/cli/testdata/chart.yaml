---
# Source: shop/templates/secret.yaml
apiVersion: v1
kind: Secret
metadata:
  name: login
stringData:
  password: hunter2
---
# Source: shop/templates/optional.yaml
---
# Source: shop/templates/ingress.yaml
apiVersion: networking.k8s.io/v1beta1
kind: Ingress
metadata:
  name: web
spec:
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            backend:
              serviceName: web
              servicePort: 80
---
# Source: shop/templates/job.yaml
apiVersion: batch/v1beta1
kind: CronJob
metadata:
  name: invoices
spec:
  schedule: "0 3 * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: invoices
              image: example.com/invoices:1
