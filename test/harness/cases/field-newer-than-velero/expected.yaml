apiVersion: v1
kind: Service
metadata: {namespace: shop, name: web, annotations: {velero-skew/lost: '["spec.trafficDistribution"]'}}
spec: {type: LoadBalancer, ports: [{port: 80}]}
