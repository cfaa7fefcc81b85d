openapi: 3.1.0
info:
  title: Weir fingerprint-service
  version: "1"
paths:
  /v1/fingerprints:
    post:
      operationId: postFingerprint
      summary: Report a device
      description: >-
        Takes the sdk or the gateway key. The service derives the flags and the risk score. A page of an origin that is
        not allowed gets a 403, and so does the sdk key if it gives riskScore or ip.
      security:
        - bearer: []
        - query: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Report"}
          text/plain:
            schema: {type: string, description: "The same JSON, as a beacon sends it."}
      responses:
        "202":
          description: Kafka has the fingerprint, and any later event sees it.
          content:
            application/json:
              schema:
                type: object
                required: [time]
                properties:
                  time: {type: string, format: date-time, description: The broker's append time.}
  /v1/sdk.js:
    get:
      operationId: getSdkScript
      summary: The browser SDK, for a script tag
      responses:
        "200": {description: The script., content: {text/javascript: {}}}
  /v1/sdk.mjs:
    get:
      operationId: getSdkModule
      summary: The browser SDK, as an ES module
      responses:
        "200": {description: The module., content: {text/javascript: {}}}
  /v1/sdk.d.mts:
    get:
      operationId: getSdkTypes
      summary: The module's TypeScript types
      responses:
        "200": {description: The types., content: {text/plain: {}}}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    query: {type: apiKey, in: query, name: key}
  schemas:
    Report:
      type: object
      additionalProperties: false
      required: [deviceId]
      properties:
        deviceId: {type: [string, integer], maxLength: 256, description: The id that events join on. A placeholder such as undefined is refused.}
        visitorId: {type: [string, integer], maxLength: 256, description: A hash from a fingerprinting library.}
        version: {type: string, maxLength: 256, description: The version of the SDK or the app.}
        collectedAt: {type: string, format: date-time, description: The device's clock.}
        riskScore: {type: integer, minimum: 0, maximum: 100, description: Gateway key only. Replaces the derived score.}
        ip: {type: string, description: Gateway key only. The device's address.}
        signals: {$ref: "#/components/schemas/Signals"}
    Signals:
      type: object
      description: At most 8,192 characters in all. Unknown signals are not scored. With the sdk key, the log keeps only scored ones, up to 512 bytes.
      maxProperties: 64
      additionalProperties: {type: [string, number, boolean], maxLength: 1024}
      properties:
        userAgent: {type: string, maxLength: 1024}
        platform: {type: string, maxLength: 1024}
        renderer: {type: string, maxLength: 1024}
        timeZone: {type: string, maxLength: 1024, examples: [Europe/Berlin]}
        webdriver: {type: boolean}
        driverGlobals: {type: boolean}
        app: {type: string, enum: [android, ios]}
        emulator: {type: boolean}
        rooted: {type: boolean}
        hooked: {type: boolean}
