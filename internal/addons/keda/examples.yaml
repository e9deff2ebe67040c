examples:
- name: a Deployment's scaler keeps its target, and loses the old finalizer
  object:
    apiVersion: keda.k8s.io/v1alpha1
    kind: ScaledObject
    metadata: {name: ledger, namespace: bank, finalizers: [finalizer.keda.k8s.io]}
    spec:
      scaleType: deployment
      scaleTargetRef: {deploymentName: ledger, containerName: worker}
      triggers: [{type: kafka, metadata: {brokerList: "kafka:9092", topic: payments}}]
  want:
    apiVersion: keda.sh/v1alpha1
    metadata: {name: ledger, namespace: bank}
    spec:
      scaleTargetRef: {name: ledger, envSourceContainerName: worker}
      triggers: [{type: kafka, metadata: {bootstrapServers: "kafka:9092", topic: payments}}]
- name: a key that named a variable gains FromEnv, and one that held a value does not
  object:
    apiVersion: keda.k8s.io/v1alpha1
    kind: ScaledObject
    metadata: {name: ledger, namespace: bank}
    spec:
      scaleTargetRef: {deploymentName: ledger}
      triggers:
      - {type: artemis-queue, metadata: {username: USER, password: PASS}}
      - {type: aws-sqs-queue, metadata: {awsAccessKeyID: KEY, queueLength: "5"}}
      - {type: aws-cloudwatch, metadata: {identityOwner: operator}}
      - {type: azure-queue, metadata: {queueLength: "5"}}
      - {type: azure-blob, metadata: {blobCount: "5"}, authenticationRef: {name: storage}}
      - {type: azure-eventhub, metadata: {storageConnection: STORE}}
      - {type: azure-monitor, metadata: {activeDirectoryClientId: ID, activeDirectoryClientPassword: PASS}}
      - {type: gcp-pubsub, metadata: {credentials: JSON, subscriptionSize: "7"}}
      - {type: huawei-cloudeye, metadata: {minMetricValue: "1"}}
      - {type: mysql, metadata: {host: db, username: ledger, password: PASS, connectionString: DSN}}
      - {type: postgresql, metadata: {connection: DSN}}
      - {type: rabbitmq, metadata: {host: AMQP, apiHost: HTTP}}
      - {type: rabbitmq, metadata: {host: AMQP, apiHost: HTTP, includeUnacked: "true"}}
      - {type: redis, metadata: {host: HOST, port: PORT, password: PASS}}
      - {type: redis-streams, metadata: {address: ADDRESS}}
  want:
    apiVersion: keda.sh/v1alpha1
    spec:
      scaleTargetRef: {name: ledger}
      triggers:
      - {type: artemis-queue, metadata: {usernameFromEnv: USER, passwordFromEnv: PASS}}
      - {type: aws-sqs-queue, metadata: {awsAccessKeyIDFromEnv: KEY, awsSecretAccessKeyFromEnv: AWS_SECRET_ACCESS_KEY, queueLength: "5"}}
      - {type: aws-cloudwatch, metadata: {identityOwner: operator}}
      - {type: azure-queue, metadata: {queueLength: "5", connectionFromEnv: AzureWebJobsStorage}}
      - {type: azure-blob, metadata: {blobCount: "5"}, authenticationRef: {name: storage}}
      - {type: azure-eventhub, metadata: {storageConnectionFromEnv: STORE, connectionFromEnv: EventHub}}
      - {type: azure-monitor, metadata: {activeDirectoryClientIdFromEnv: ID, activeDirectoryClientPasswordFromEnv: PASS}}
      - {type: gcp-pubsub, metadata: {credentialsFromEnv: JSON, mode: SubscriptionSize, value: "7"}}
      - {type: huawei-cloudeye, metadata: {activationTargetMetricValue: "1"}}
      - {type: mysql, metadata: {host: db, username: ledger, passwordFromEnv: PASS, connectionStringFromEnv: DSN}}
      - {type: postgresql, metadata: {connectionFromEnv: DSN}}
      - {type: rabbitmq, metadata: {hostFromEnv: AMQP}}
      - {type: rabbitmq, metadata: {hostFromEnv: HTTP, protocol: http}}
      - {type: redis, metadata: {hostFromEnv: HOST, portFromEnv: PORT, passwordFromEnv: PASS}}
      - {type: redis-streams, metadata: {addressFromEnv: ADDRESS}}
- name: one that starts Jobs becomes a ScaledJob, and starts none while it is idle
  target: {serves: [keda.sh/v1alpha1/ScaledObject, keda.sh/v1alpha1/ScaledJob]}
  object:
    apiVersion: keda.k8s.io/v1alpha1
    kind: ScaledObject
    metadata: {name: close, namespace: bank}
    spec:
      minReplicaCount: 2
      jobTargetRef: &job {template: {spec: {containers: [{name: close, image: close}]}}}
      triggers: [{type: azure-servicebus, metadata: {connection: BUS, queueLength: "20"}}]
  want:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledJob
    spec:
      jobTargetRef: *job
      triggers: [{type: azure-servicebus, metadata: {connectionFromEnv: BUS, messageCount: "20"}}]
  warns: [a Job for each message]
- name: triggers that no rule can mend are named
  object:
    apiVersion: keda.k8s.io/v1alpha1
    kind: ScaledObject
    metadata: {name: ledger, namespace: bank}
    spec: {triggers: [{type: azure-queue, metadata: {useAAdPodIdentity: "true"}}, {type: external}, {type: stan}]}
  want: {apiVersion: keda.sh/v1alpha1}
  warns: [AAD pod identity, external scaler, NATS Streaming]
- name: RabbitMQ's apiHost becomes host, and Kafka's authMode is named
  object:
    apiVersion: keda.k8s.io/v1alpha1
    kind: TriggerAuthentication
    metadata: {name: queues, namespace: bank}
    spec: {podIdentity: {provider: ""}, env: [{parameter: apiHost, name: API}, {parameter: authMode, name: MODE}]}
  want: {apiVersion: keda.sh/v1alpha1, spec: {env: [{parameter: host, name: API}, {parameter: authMode, name: MODE}]}}
  warns: [without SASL or TLS]
- name: beside host, apiHost stays and is named
  object:
    apiVersion: keda.k8s.io/v1alpha1
    kind: TriggerAuthentication
    metadata: {name: queues, namespace: bank}
    spec: {env: [{parameter: apiHost, name: API}, {parameter: host, name: AMQP}]}
  want: {apiVersion: keda.sh/v1alpha1}
  warns: [only the parameter host]
- name: a provider that is gone names its successor
  target: {serves: keda.sh/v1alpha1, enums: {spec.podIdentity.provider: [aws]}}
  object: {apiVersion: keda.k8s.io/v1alpha1, kind: TriggerAuthentication, metadata: {name: queues, namespace: bank}, spec: {podIdentity: {provider: aws-kiam}}}
  refused: no longer has this provider
- name: the autoscaler of a ScaledObject is skipped
  target: {serves: [autoscaling/v2, keda.sh/v1alpha1/ScaledObject]}
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: keda-hpa-ledger, namespace: bank, ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: ledger}]}
  source: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: ledger, namespace: bank}}
  skipped: KEDA makes it
