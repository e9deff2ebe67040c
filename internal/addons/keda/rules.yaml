steps:
- kinds: [ScaledObject]
  from: keda.k8s.io/v1alpha1
  to: keda.sh/v1alpha1
  toKind: ScaledJob
  if: object.?spec.?jobTargetRef.orValue(null) != null
  summary: One that starts Jobs becomes a ScaledJob.
  oneWay: true
  do:
  - refuse: KEDA 1 scaled nothing that has both this and jobTargetRef
    at: spec.scaleTargetRef
    fix: Remove one of the two
  - drop: [spec.cooldownPeriod, spec.minReplicaCount]
    severity: harmless
    reason: KEDA 1 ignored it for Jobs
  - warn: KEDA 1 started a Job for each message, up to the trigger's target value. KEDA 2 starts one for that many messages, up to maxReplicaCount
    code: keda-job-count
    fix: For a Job per message, move the target value to maxReplicaCount, and set it to 1
  - &common
    do:
    - drop: spec.scaleType
      severity: harmless
      reason: the kind now says what is scaled
    - drop: metadata.finalizers[]
      if: value == 'finalizer.keda.k8s.io'
      severity: harmless
      reason: KEDA 2 would never remove it, and adds its own
    - drop: metadata.finalizers
      if: size(value) == 0
      severity: harmless
      reason: none is left
    # No schema describes a trigger's keys. In KEDA 1, these named an environment variable.
    - each: spec.triggers[]
      if: self.?type.orValue('') in ['azure-blob', 'azure-queue', 'azure-servicebus', 'azure-eventhub', 'postgresql']
      do: {move: metadata.connection, to: metadata.connectionFromEnv}
    - each: spec.triggers[]
      if: self.?type.orValue('') in ['artemis-queue', 'mysql', 'postgresql', 'redis', 'redis-streams']
      do: {move: metadata.password, to: metadata.passwordFromEnv}
    - each: spec.triggers[]
      if: self.?type.orValue('') == 'artemis-queue'
      do: {move: metadata.username, to: metadata.usernameFromEnv}
    - each: spec.triggers[]
      if: self.?type.orValue('') == 'mysql'
      do: {move: metadata.connectionString, to: metadata.connectionStringFromEnv}
    - each: spec.triggers[]
      if: self.?type.orValue('') in ['redis', 'redis-streams']
      do:
      - {move: metadata.address, to: metadata.addressFromEnv}
      - {move: metadata.host, to: metadata.hostFromEnv}
      - {move: metadata.port, to: metadata.portFromEnv}
    - each: spec.triggers[]
      if: self.?type.orValue('').startsWith('aws-')
      do:
      - {move: metadata.awsAccessKeyID, to: metadata.awsAccessKeyIDFromEnv}
      - {move: metadata.awsSecretAccessKey, to: metadata.awsSecretAccessKeyFromEnv}
      - if: "!has(self.authenticationRef) && self.?metadata.?identityOwner.orValue('') != 'operator'"
        do:
        - {default: metadata.awsAccessKeyIDFromEnv, value: AWS_ACCESS_KEY_ID, reason: &implied KEDA 1 read this variable unless told otherwise}
        - {default: metadata.awsSecretAccessKeyFromEnv, value: AWS_SECRET_ACCESS_KEY, reason: *implied}
    - each: spec.triggers[]
      if: self.?type.orValue('') in ['azure-blob', 'azure-queue']
      do:
      - warn: KEDA 2 ignores this key, and has no AAD pod identity from v2.15 on
        at: metadata.useAAdPodIdentity
        if: value == 'true'
        cannotWork: true
        code: keda-trigger
        fix: Name a TriggerAuthentication with the provider azure-workload
      - if: "!has(self.authenticationRef) && self.?metadata.?useAAdPodIdentity.orValue('') != 'true'"
        do: {default: metadata.connectionFromEnv, value: AzureWebJobsStorage, reason: *implied}
    - each: spec.triggers[]
      if: self.?type.orValue('') == 'azure-eventhub'
      do:
      - {move: metadata.storageConnection, to: metadata.storageConnectionFromEnv}
      - {default: metadata.storageConnectionFromEnv, value: AzureWebJobsStorage, reason: *implied}
      - {default: metadata.connectionFromEnv, value: EventHub, reason: *implied}
    - each: spec.triggers[]
      if: self.?type.orValue('') == 'azure-monitor'
      do:
      - {move: metadata.activeDirectoryClientId, to: metadata.activeDirectoryClientIdFromEnv}
      - {move: metadata.activeDirectoryClientPassword, to: metadata.activeDirectoryClientPasswordFromEnv}
    - each: spec.triggers[]
      if: self.?type.orValue('') == 'azure-servicebus'
      do: {move: metadata.queueLength, to: metadata.messageCount}
    - each: spec.triggers[]
      if: self.?type.orValue('') == 'gcp-pubsub'
      do:
      - {move: metadata.credentials, to: metadata.credentialsFromEnv}
      - {move: metadata.subscriptionSize, to: metadata.value}
      - {default: metadata.value, value: "5", reason: the default of KEDA 1}
      - {default: metadata.mode, value: SubscriptionSize, reason: the only mode of KEDA 1}
    - each: spec.triggers[]
      if: self.?type.orValue('') == 'huawei-cloudeye'
      do: {move: metadata.minMetricValue, to: metadata.activationTargetMetricValue}
    - each: spec.triggers[]
      if: self.?type.orValue('') == 'kafka'
      do: {move: metadata.brokerList, to: metadata.bootstrapServers}
    - each: spec.triggers[]
      if: self.?type.orValue('') == 'rabbitmq'
      do:
      - if: self.?metadata.?includeUnacked.orValue('') in ['1', 't', 'T', 'true', 'True', 'TRUE']
        do:
        - {drop: metadata.host, severity: harmless, reason: KEDA 1 used apiHost in its place}
        - {move: metadata.apiHost, to: metadata.host}
        - {set: metadata.protocol, value: http, reason: "over HTTP, unacknowledged messages count, as with includeUnacked"}
      - {move: metadata.host, to: metadata.hostFromEnv}
      - {drop: [metadata.includeUnacked, metadata.apiHost], severity: harmless, reason: protocol and host now say this}
    - warn: KEDA 2 speaks another protocol to an external scaler, looks up only the keys that end in FromEnv, and takes certificates from a TriggerAuthentication
      at: spec.triggers[].type
      if: value == 'external'
      code: keda-trigger
      fix: Upgrade the scaler, and check each key against its documents
    - warn: current releases of KEDA have no scaler for NATS Streaming
      at: spec.triggers[].type
      if: value == 'stan'
      cannotWork: true
      code: keda-trigger
      fix: Move to JetStream, and the trigger nats-jetstream
- kinds: [ScaledObject]
  from: keda.k8s.io/v1alpha1
  to: keda.sh/v1alpha1
  summary: scaleTargetRef and the triggers get new keys.
  oneWay: true
  do:
  - {move: spec.scaleTargetRef.deploymentName, to: spec.scaleTargetRef.name}
  - {move: spec.scaleTargetRef.containerName, to: spec.scaleTargetRef.envSourceContainerName}
  - *common
- kinds: [TriggerAuthentication]
  from: keda.k8s.io/v1alpha1
  to: keda.sh/v1alpha1
  summary: RabbitMQ's parameter apiHost becomes host.
  oneWay: true
  do:
  - dropEmpty: spec
  - map: &parameters ["spec.secretTargetRef[].parameter", "spec.env[].parameter", "spec.hashiCorpVault.secrets[].parameter"]
    if: "!toJSON(object.spec).contains('\"parameter\":\"host\"')"
    values: {apiHost: host}
  - warn: KEDA 2 has only the parameter host, which here is the address for AMQP
    at: *parameters
    if: value == 'apiHost'
    code: keda-trigger
    fix: Give each trigger that had includeUnacked a TriggerAuthentication of its own, with this value as host
  - warn: KEDA 2 ignores authMode, and would connect to Kafka without SASL or TLS
    at: *parameters
    if: value == 'authMode'
    code: keda-trigger
    fix: Set sasl and tls in each Kafka trigger that uses it

fixes:
- kinds: [TriggerAuthentication, ClusterTriggerAuthentication]
  groups: [keda.sh]
  when: rejected
  do:
  - refuse: the target's KEDA no longer has this provider
    at: spec.podIdentity.provider
    if: "!target.allows('spec.podIdentity.provider', value)"
    fix: Set up azure-workload in the place of azure, or aws in the place of aws-kiam

skips:
- name: owned-autoscalers
  kinds: [HorizontalPodAutoscaler]
  groups: [autoscaling]
  ownedBy: [ScaledObject]
  reason: KEDA makes it from its ScaledObject, and rejects a ScaledObject whose workload has another autoscaler

superseded:
- kinds: [ScaledObject, TriggerAuthentication]
  groups: [keda.k8s.io]
  by: [keda.sh]

workloads:
- kinds: [ScaledJob]
  groups: [keda.sh]
  podTemplates: [spec.jobTargetRef.template]
