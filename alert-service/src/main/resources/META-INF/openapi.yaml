# The paths and the other schemas come from the resources.
openapi: 3.1.0
info:
  title: Weir alert-service
  version: "1"
  description: Policy, models, lists, alerts, decisions, webhooks, keys and the audit log.
components:
  securitySchemes:
    key: {type: http, scheme: bearer, description: An admin's key has every role.}
  schemas:
    ListEntries:
      oneOf:
        - $ref: "#/components/schemas/ListEntry"
        - {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/ListEntry"}}
    Problem:
      properties:
        version: {type: integer, format: int64, description: "With stale_version, the live one."}
        actor: {type: string, description: "With stale_version, who applied the live one."}
        problems:
          description: With invalid_policy, all that is wrong in it.
          type: array
          items:
            type: object
            required: [line, message]
            properties: {rule: {type: string}, line: {type: integer}, message: {type: string}}
