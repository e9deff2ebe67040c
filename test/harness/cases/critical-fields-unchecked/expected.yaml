apiVersion: metallb.io/v1beta1
kind: Community
metadata: {name: names, namespace: net}
