# yaml-language-server: $schema=../../docs/rulepack.schema.json
# A pack for an operator that moved its Queue kind to a new group.
# Try it with: skew rules test examples/rules/queues.yaml
apiVersion: velero-skew/v1
kind: RulePack
name: queues
title: Queue operator
description: Queues from mq.example.org to queues.example.com.
groups: [mq.example.org, queues.example.com]

steps:
- kinds: [Queue]
  from: mq.example.org/v1alpha1
  to: queues.example.com/v1
  do:
  - move: spec.size
    to: spec.replicas
  - wrap: spec.broker
    to: spec.brokers
  - map: spec.storage
    values: {disk: Persistent, ram: Memory}
  - move: spec.consumers[].ttlSeconds
    to: spec.consumers[].ttl
    expr: string(value) + 's'
  - drop: spec.debug
    severity: harmless
    reason: the operator never read it

superseded:
- kinds: [Queue]
  groups: [mq.example.org]

pruned:
- kinds: [Queue]
  paths: [spec.allowedUsers]
  severity: critical
  reason: anyone could read the queue

skips:
- kinds: [Purge]
  oneTime: true
  reason: it would empty its queue again

needs:
- kinds: [Queue]
  resources: [brokers.queues.example.com, brokers.mq.example.org]
  names: object.spec.broker
  namespaced: true

examples:
- name: a queue takes the new form
  object:
    apiVersion: mq.example.org/v1alpha1
    kind: Queue
    metadata: {name: orders, namespace: shop}
    spec:
      size: 3
      broker: main
      storage: disk
      debug: true
      consumers: [{name: billing, ttlSeconds: 90}]
  want:
    apiVersion: queues.example.com/v1
    spec:
      replicas: 3
      brokers: [main]
      storage: Persistent
      consumers: [{name: billing, ttl: 90s}]
  needs: [brokers.queues.example.com shop/main, brokers.mq.example.org shop/main]
- name: a queue that would lose its access list is refused
  target:
    serves: [queues.example.com/v1]
    lacks: [spec.allowedUsers]
  object:
    apiVersion: mq.example.org/v1alpha1
    kind: Queue
    metadata: {name: payroll, namespace: shop}
    spec: {allowedUsers: [finance]}
  refused: anyone could read the queue
