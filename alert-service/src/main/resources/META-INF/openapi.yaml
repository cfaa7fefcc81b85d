# The paths and schemas come from the resources' annotations.
openapi: 3.1.0
info:
  title: Weir alert-service
  version: "1"
  description: Policy, lists, alerts, decisions, webhooks, keys and the audit log. Errors are application/problem+json.
security:
  - key: []
components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: An analyst's key, or an admin's for webhooks and keys.
