# without a schema every field is kept
changed:
- path: spec.scope
  reason: set to Namespaced, its default before the conversion
- path: spec.preserveUnknownFields
  reason: v1 rejects it, so the schemas say x-kubernetes-preserve-unknown-fields at
    every depth, and objects keep all their fields
- path: spec.versions[0].schema.openAPIV3Schema
  reason: v1 requires a schema, so the version gets one that accepts and keeps every
    field
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: things.example.com
  spec:
    group: example.com
    names:
      kind: Thing
      plural: things
    scope: Namespaced
    versions:
    - additionalPrinterColumns:
      - jsonPath: .spec.size
        name: Size
        type: integer
      name: v1
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
      served: true
      storage: true
---
# a structural schema that prunes is only moved
changed:
- path: spec.conversion.webhook.conversionReviewVersions
  reason: set to [v1beta1], its default before the conversion
- path: spec.conversion.webhook.clientConfig.caBundle
  reason: 'left out: it is blank, and the target does not serve a CRD whose bundle
    holds no certificate'
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: things.example.com
  spec:
    conversion:
      strategy: Webhook
      webhook:
        clientConfig:
          url: https://127.0.0.1:1/convert
        conversionReviewVersions:
        - v1beta1
    group: example.com
    names:
      kind: Thing
      plural: things
    scope: Cluster
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
          type: object
      served: true
      storage: true
      subresources:
        status: {}
    - name: v2
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
          type: object
      served: true
      storage: false
      subresources:
        status: {}
---
# a v1 copy of an old CRD keeps fields and nulls at every depth
changed:
- path: spec.preserveUnknownFields
  reason: v1 rejects it, so the schemas say x-kubernetes-preserve-unknown-fields at
    every depth, and objects keep all their fields
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: things.example.com
  spec:
    group: example.com
    names:
      kind: Thing
      plural: things
    scope: Namespaced
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            spec:
              nullable: true
              properties:
                city:
                  type: string
                docks:
                  items:
                    properties:
                      door:
                        type: integer
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  type: array
                labels:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                port:
                  anyOf:
                  - type: integer
                  - type: string
                  nullable: true
                  x-kubernetes-int-or-string: true
                tags:
                  items:
                    nullable: true
                    x-kubernetes-preserve-unknown-fields: true
                  type: array
              required:
              - city
              x-kubernetes-preserve-unknown-fields: true
          type: object
          x-kubernetes-preserve-unknown-fields: true
      served: true
      storage: true
---
# what v1 cannot say is loosened, with a note
changed:
- path: spec.preserveUnknownFields
  reason: v1 rejects it, so the schemas say x-kubernetes-preserve-unknown-fields at
    every depth, and objects keep all their fields
- path: spec.versions[0].schema.openAPIV3Schema.$schema
  reason: 'left out, because a v1 schema cannot have it here: it validated nothing'
- path: spec.versions[0].schema.openAPIV3Schema.properties.metadata.properties.labels
  reason: 'left out, because a v1 schema cannot have it here: validation is looser'
- path: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.limit.oneOf
  reason: 'became anyOf, because its loosened branches may overlap: validation is
    looser'
- path: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.limit.oneOf[0].type
  reason: 'left out, because a v1 schema cannot have it here: validation is looser'
- path: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.limit.oneOf[1].type
  reason: 'left out, because a v1 schema cannot have it here: validation is looser'
- path: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.name.pattern
  reason: 'left out, because a v1 schema cannot have it here: validation is looser'
- path: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.other.not
  reason: 'left out, because a v1 schema cannot have it here: validation is looser'
- path: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.other.not.type
  reason: 'left out, because a v1 schema cannot have it here: validation is looser'
- path: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.size.type
  reason: 'left out, because a v1 schema cannot have it here: validation is looser'
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: things.example.com
  spec:
    group: example.com
    names:
      kind: Thing
      plural: things
    scope: Namespaced
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            metadata:
              properties:
                name:
                  nullable: true
                  pattern: ^a
                  x-kubernetes-preserve-unknown-fields: true
              type: object
            spec:
              allOf:
              - required:
                - size
              properties:
                limit:
                  nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                name:
                  type: string
                other:
                  nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                size:
                  nullable: true
                  x-kubernetes-preserve-unknown-fields: true
              type: object
              x-kubernetes-preserve-unknown-fields: true
          type: object
          x-kubernetes-preserve-unknown-fields: true
      served: true
      storage: true
---
# a group of Kubernetes gets the approval annotation
changed:
- path: metadata.annotations["api-approved.kubernetes.io"]
  reason: marked as unapproved, because v1 requires the annotation in a group of Kubernetes'
    own
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    annotations:
      api-approved.kubernetes.io: unapproved, created before approval was required
    name: things.snapshot.storage.k8s.io
  spec:
    group: snapshot.storage.k8s.io
    names:
      kind: Thing
      plural: things
    scope: Namespaced
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
      served: true
      storage: true
---
# a map whose key is optional becomes atomic
changed:
- path: spec.versions[0].schema.openAPIV3Schema.properties.ports.x-kubernetes-list-type
  reason: 'left out, because a key of a map must be required or have a default, and
    not be null: the list may now repeat an item, and server-side apply replaces it
    whole'
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: things.example.com
  spec:
    group: example.com
    names:
      kind: Thing
      plural: things
    scope: Namespaced
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            ports:
              items:
                properties:
                  port:
                    type: integer
                  protocol:
                    type: string
                required:
                - port
                type: object
              type: array
          type: object
      served: true
      storage: true
---
# a current CRD stays as it is
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: things.example.com
  spec:
    group: example.com
    names:
      kind: Thing
      plural: things
    scope: Namespaced
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            address:
              maxLength: 40
              type: string
              x-kubernetes-validations:
              - rule: isIP(self)
              - messageExpression: '''empty'''
                reason: FieldValueRequired
                rule: self != ''
          type: object
      served: true
      storage: true
---
# 1.29 loses the rule that it cannot compile
lost:
- critical: false
  path: spec.versions[0].schema.openAPIV3Schema.properties.address.x-kubernetes-validations[0]
  reason: the rule uses CEL that Kubernetes 1.29 does not accept, so the target does
    not enforce it
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: things.example.com
  spec:
    group: example.com
    names:
      kind: Thing
      plural: things
    scope: Namespaced
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            address:
              maxLength: 40
              type: string
              x-kubernetes-validations:
              - messageExpression: '''empty'''
                reason: FieldValueRequired
                rule: self != ''
          type: object
      served: true
      storage: true
---
# 1.24 loses all rules
lost:
- critical: false
  path: spec.versions[0].schema.openAPIV3Schema.properties.address.x-kubernetes-validations
  reason: validation rules are on by default from Kubernetes 1.25, so the target does
    not enforce these
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: things.example.com
  spec:
    group: example.com
    names:
      kind: Thing
      plural: things
    scope: Namespaced
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            address:
              maxLength: 40
              type: string
          type: object
      served: true
      storage: true
---
# going back moves what the versions share to the top
changed:
- path: spec.preserveUnknownFields
  reason: set to false, its default before the conversion
object:
  apiVersion: apiextensions.k8s.io/v1beta1
  kind: CustomResourceDefinition
  metadata:
    name: things.example.com
  spec:
    conversion:
      conversionReviewVersions:
      - v1
      strategy: Webhook
      webhookClientConfig:
        url: https://127.0.0.1:1/convert
    group: example.com
    names:
      kind: Thing
      plural: things
    preserveUnknownFields: false
    scope: Namespaced
    validation:
      openAPIV3Schema:
        type: object
    version: v1
    versions:
    - additionalPrinterColumns:
      - JSONPath: .size
        name: Size
        type: integer
      name: v1
      served: true
      storage: true
    - name: v2
      served: true
      storage: false
---
# with no version it fails
error: 'converting from apiextensions.k8s.io/v1beta1 to apiextensions.k8s.io/v1: spec.versions:
  the CRD names no version. Add one'
