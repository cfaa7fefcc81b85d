openapi: 3.1.0
info:
  title: Weir ingest
  version: "1"
  description: Takes events and profiles from a gateway, and answers with decisions.
security: [{key: []}]
paths:
  /v1/transactions:
    post:
      operationId: postTransaction
      summary: Decide a payment
      parameters: [{$ref: "#/components/parameters/wait"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/Event"}], required: [amount, currency]}
            example: {id: tx_1, amount: 19.99, currency: USD, userId: u_7, ip: 192.0.2.1}
      responses:
        "200": {$ref: "#/components/responses/Decided"}
        "202": {$ref: "#/components/responses/Pending"}
        "409": {$ref: "#/components/responses/Taken"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/events:
    post:
      operationId: postEvent
      summary: Decide a login, a chargeback or any other event
      parameters: [{$ref: "#/components/parameters/wait"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/Event"}], required: [type]}
            example: {type: login, id: login_1, userId: u_7}
      responses:
        "200": {$ref: "#/components/responses/Decided"}
        "202": {$ref: "#/components/responses/Pending"}
        "409": {$ref: "#/components/responses/Taken"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/transactions/{id}:
    get:
      operationId: getTransaction
      summary: Read a payment's latest decision
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/wait"}]
      responses:
        "200": {$ref: "#/components/responses/Decided"}
        "202": {$ref: "#/components/responses/Pending"}
        "409": {$ref: "#/components/responses/Taken"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/events/{type}/{id}:
    get:
      operationId: getEvent
      summary: Read an event's latest decision
      parameters:
        - {name: type, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/wait"
      responses:
        "200": {$ref: "#/components/responses/Decided"}
        "202": {$ref: "#/components/responses/Pending"}
        "409": {$ref: "#/components/responses/Taken"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/profiles/{userId}:
    put:
      operationId: putProfile
      summary: Replace a user's profile
      parameters: [{name: userId, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Flat"}
            example: {tier: gold, ageDays: 412}
      responses:
        "200": {$ref: "#/components/responses/Written"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/history:
    post:
      operationId: importHistory
      summary: Add past events to history, without deciding them
      description: Needs an admin key. The body may be up to 4 MiB. The reply waits until the job has nearly caught up.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: array
              minItems: 1
              maxItems: 500
              items:
                type: object
                required: [time, event]
                properties:
                  time: {$ref: "#/components/schemas/Time"}
                  event: {$ref: "#/components/schemas/Event"}
      responses:
        "200": {$ref: "#/components/responses/Written"}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    key: {type: http, scheme: bearer, description: A gateway or admin key.}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    wait:
      name: wait
      in: query
      description: Milliseconds to wait for the decision.
      schema: {type: integer, minimum: 0, maximum: 10000, default: 500}
  responses:
    Decided:
      description: The latest revision.
      content: {application/json: {schema: {$ref: "#/components/schemas/Decision"}}}
    Pending:
      description: The event is stored. Its decision follows, by GET and by webhook.
      content: {application/json: {schema: {$ref: "#/components/schemas/Pending"}}}
    Written:
      description: Whatever is sent from now on sees the write.
      content:
        application/json:
          schema: {type: object, required: [time], properties: {time: {$ref: "#/components/schemas/Time"}}}
    Taken:
      description: The id belongs to an event with other content, or to imported history.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Problem:
      description: 400, 401, 403, 404, 413 or 422; or 429 or 503, after which the same call should be sent again.
      headers:
        Retry-After: {description: "Seconds, with a 429 or a 503.", schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
  schemas:
    Time: {type: string, format: date-time}
    Verdict: {type: string, enum: [allow, review, block]}
    Identifier: {type: [string, integer, "null"], maxLength: 256, description: Trimmed. Blank means absent.}
    Amount: {type: [number, string], minimum: 0, description: Exact and in major units.}
    Flat: {type: object, maxProperties: 200, additionalProperties: {type: [string, number, boolean, "null"]}}
    Event:
      type: object
      required: [id]
      additionalProperties: false
      properties:
        type: {type: string, description: "Such as transaction, login or chargeback."}
        id: {type: [string, integer], maxLength: 256, description: Unique within its type.}
        amount: {$ref: "#/components/schemas/Amount"}
        currency: {type: string, description: ISO 4217.}
        baseAmount: {$ref: "#/components/schemas/Amount"}
        userId: {$ref: "#/components/schemas/Identifier"}
        deviceId: {$ref: "#/components/schemas/Identifier"}
        visitorId: {$ref: "#/components/schemas/Identifier"}
        ip: {type: string, description: An IPv4 or IPv6 address.}
        cardId: {type: [string, integer], description: 13 to 19 digits are replaced by a keyed hash.}
        email: {type: string}
        merchantId: {$ref: "#/components/schemas/Identifier"}
        bin: {type: [string, integer], description: The card's first 4 to 11 digits.}
        country: {type: string, description: ISO 3166-1 alpha-2.}
        transactionId: {$ref: "#/components/schemas/Identifier"}
        occurredAt: {$ref: "#/components/schemas/Time"}
        attributes: {$ref: "#/components/schemas/Flat"}
    Pending:
      type: object
      required: [type, id, time, status, verdict]
      properties:
        type: {type: string}
        id: {type: string}
        time: {$ref: "#/components/schemas/Time"}
        status: {type: string, enum: [pending]}
        verdict: {$ref: "#/components/schemas/Verdict"}
    Decision:
      type: object
      required: [type, id, time, status, revision, verdict, score, policyVersion, reasons, fingerprint, event]
      properties:
        type: {type: string}
        id: {type: string}
        time: {$ref: "#/components/schemas/Time"}
        status: {type: string, enum: [decided]}
        revision: {type: integer, minimum: 1}
        verdict: {$ref: "#/components/schemas/Verdict"}
        score: {type: integer}
        policyVersion: {type: integer}
        reasons: {type: array, items: {$ref: "#/components/schemas/Reason"}}
        shadow: {type: array, items: {$ref: "#/components/schemas/Reason"}}
        skipped:
          type: array
          items: {type: object, properties: {rule: {type: string}, missing: {type: string}}}
        fingerprint: {$ref: "#/components/schemas/FingerprintMatch"}
        lists:
          type: array
          items: {type: object, properties: {list: {type: string}, field: {type: string}, value: {type: string}}}
        features: {type: object, description: The policy's features by name. Absent ones are left out.}
        profile: {$ref: "#/components/schemas/Flat"}
        event: {type: object, description: "The event in normal form, with the derived emailDomain and geo."}
    Reason:
      type: object
      required: [rule]
      properties:
        rule: {type: string}
        description: {type: string}
        then: {$ref: "#/components/schemas/Verdict"}
        score: {type: integer}
        values: {type: object, description: "What the rule read, by path."}
        error: {type: string, description: Present if the rule failed.}
    FingerprintMatch:
      type: object
      required: [status]
      description: Unless it is matched, the other fields describe the device's last known fingerprint, if any.
      properties:
        status: {type: string, enum: [matched, awaited, missing]}
        offsetMs: {type: integer, description: The fingerprint's time minus the event's.}
        riskScore: {type: integer, minimum: 0, maximum: 100}
        version: {type: string}
        flags: {type: array, items: {type: string}}
        visitorId: {type: string}
        geo: {type: object, properties: {country: {type: string}, asn: {type: integer}, anonymous: {type: boolean}}}
    Problem:
      type: object
      required: [title, status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code: {type: string, description: "Stable, for programs."}
        field: {type: string}
        detail: {type: string}
