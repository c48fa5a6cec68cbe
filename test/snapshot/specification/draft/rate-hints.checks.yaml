# yaml-language-server: $schema=../../node_modules/create-mcp-extension/dist/checks.schema.json
# How `mcp-extension verify` tests the specification: a row for each MUST and SHOULD,
# and for any other sentence that you choose to test.
# `generate` adds rows, and keeps `level`, `line` and `text` current. The rest is yours:
# give each row `generic` checks or `steps`, or say under `excluded` why it has none.
formatVersion: 1
extension: "com.example/rate-hints"
protocols: [2026-07-28, 2025-11-25, 2025-06-18]
spec: "rate-hints.md"
schema: "../../schema/draft/schema.json"
tools:
  harmless: { name: greet }
  notifications/com.example/rate-hints/changed:
    name: notify-changed
    description: A call that causes this notification.
requirements:
  - id: opt-in
    level: must
    line: 56
    text: Implementations MUST keep the extension disabled until the developer opts in.
    excluded: It concerns an API, which the wire does not show.

  - id: declare-in-discover
    level: must
    line: 60
    text: A server that offers the extension MUST declare it in its `server/discover` result.
    protocols: [2026-07-28]
    generic: [advertises, valid-settings]

  - id: declare-on-each-request
    level: must
    line: 60
    text: A client MUST declare the extension on each request that it wants the extension to apply to.
    protocols: [2026-07-28]
    generic: [client-declares, client-valid-settings]

  - id: no-carry-over
    level: must
    line: 60
    text: A server MUST NOT carry a declaration over from one request to another.
    protocols: [2026-07-28]
    generic: no-carry-over

  - id: client-declares-in-initialize
    level: must
    line: 86
    text: A client that uses the extension MUST declare it in its `initialize` request.
    protocols: [2025-11-25, 2025-06-18]
    generic: [client-declares, client-valid-settings]

  - id: declare-in-initialize
    level: must
    line: 86
    text: A server that offers the extension MUST declare it in its `initialize` result.
    protocols: [2025-11-25, 2025-06-18]
    generic: [advertises, valid-settings]

  - id: no-offer-without-session
    level: must
    line: 86
    text: "A server that keeps no sessions cannot recall the client's declaration, and MUST NOT offer the extension in these protocol versions."
    protocols: [2025-11-25, 2025-06-18]
    transports: [http]
    generic: no-offer-without-session

  - id: validate-settings
    level: must
    line: 106
    text: A peer MUST validate the other's settings against the schema
    generic: [invalid-settings-as-absent, client-invalid-settings-as-absent]

  - id: invalid-settings-as-absent
    level: must
    line: 106
    text: A peer MUST treat a declaration with invalid settings as absent.
    generic: [invalid-settings-as-absent, client-invalid-settings-as-absent]

  - id: ignore-unknown-fields
    level: must
    line: 106
    text: Receivers MUST ignore fields that they do not know, in settings and in messages.
    generic: [ignores-unknown-settings, ignores-unknown-fields, client-ignores-unknown-fields]

  - id: unknown-revision-as-absent
    level: must
    line: 108
    text: A peer MUST treat a declaration with a `revision` that it does not know as absent.
    generic: [unknown-revision-as-absent, client-unknown-revision-as-absent]

  - id: client-declares-region
    level: must
    line: 122
    text: "A client MUST declare `region`."
    generic: client-valid-settings

  - id: client-accepts-missing-quota
    level: must
    line: 136
    text: "A client that knows `quota` MUST accept a declaration without it."
    clientSteps:
      - declare: {}
      - receive: tools/call
      - finishes: true

  - id: client-rejects-invalid-search-result
    level: must
    line: 152
    text: "A client that sends `com.example/rate-hints/search` MUST treat a result that does not match the schema as a failure of the request."
    generic: client-validates-data
    about: "com.example/rate-hints/search"

  - id: refuse-undeclared-search
    level: must
    line: 156
    text: "A server that implements `com.example/rate-hints/search`: MUST answer a client that has not declared the extension with error `-32021`, whatever the params, and name the extension in `data.requiredCapabilities`."
    generic:
      - refuses-undeclared-requests
      - refuses-undeclared-first
      - names-missing-extension
    about: "com.example/rate-hints/search"

  - id: refuse-invalid-search-params
    level: must
    line: 157
    text: "A server that implements `com.example/rate-hints/search`: MUST otherwise answer with error `-32602` if the params do not match the schema."
    generic: refuses-invalid-params
    about: "com.example/rate-hints/search"

  - id: answer-search
    level: must
    line: 158
    text: "A server that implements `com.example/rate-hints/search`: MUST otherwise answer with the result below or with an error."
    generic: valid-results
    about: "com.example/rate-hints/search"

  - id: changed-before-result
    level: must
    line: 214
    text: "A server that sends `notifications/com.example/rate-hints/changed` MUST do so on the stream of that request, before the result."
    generic: notifies-before-result
    about: "notifications/com.example/rate-hints/changed"

  - id: client-drops-invalid-changed
    level: must
    line: 214
    text: "A client that implements `notifications/com.example/rate-hints/changed` MUST ignore one that does not match the schema, and go on."
    generic: [client-survives-invalid-data, client-validates-data]
    about: "notifications/com.example/rate-hints/changed"

  - id: accept-missing-trace-meta
    level: must
    line: 236
    text: "A server that supports `TraceRequestMeta` values MUST accept a request without one."
    generic: accepts-missing-meta
    about: "TraceRequestMeta"

  - id: refuse-invalid-trace-meta
    level: should
    line: 236
    text: "While the extension is active, a server that receives an invalid `TraceRequestMeta` value SHOULD answer with error `-32602` (Invalid params)."
    generic: refuses-invalid-meta
    about: "TraceRequestMeta"

  - id: client-sends-valid-trace-meta
    level: must
    line: 238
    text: "A client that sends `TraceRequestMeta` values MUST send only those that match the schema."
    generic: client-valid-meta
    about: "TraceRequestMeta"

  - id: client-accepts-missing-cost-meta
    level: must
    line: 275
    text: "A client that supports `CostResultMeta` values MUST accept a result without one."
    generic: client-accepts-missing-meta
    about: "CostResultMeta"

  - id: client-ignores-invalid-cost-meta
    level: must
    line: 275
    text: "A client that receives an invalid `CostResultMeta` value MUST use the result as if it had none."
    generic: [client-survives-invalid-data, client-validates-data]
    about: "CostResultMeta"

  - id: server-sends-valid-cost-meta
    level: must
    line: 277
    text: "A server that sends `CostResultMeta` values MUST send only those that match the schema."
    generic: valid-meta
    about: "CostResultMeta"

  - id: client-accepts-missing-origin-meta
    level: must
    line: 330
    text: "A client that supports `OriginNotificationMeta` values MUST accept a notification without one."
    generic: client-accepts-missing-meta
    about: "OriginNotificationMeta"

  - id: client-ignores-invalid-origin-meta
    level: must
    line: 330
    text: "A client that receives an invalid `OriginNotificationMeta` value MUST handle the notification as if it had none."
    generic: [client-survives-invalid-data, client-validates-data]
    about: "OriginNotificationMeta"

  - id: server-sends-valid-origin-meta
    level: must
    line: 332
    text: "A server that sends `OriginNotificationMeta` values MUST send only those that match the schema."
    generic: valid-meta
    about: "OriginNotificationMeta"

  - id: client-accepts-missing-price-member
    level: must
    line: 356
    text: "A client that supports `PriceMember` values MUST accept a `Tool` without one."
    generic: client-accepts-missing-member
    about: "PriceMember"

  - id: client-ignores-invalid-price-member
    level: must
    line: 356
    text: "A client that receives an invalid `PriceMember` value MUST use the `Tool` as if it had none."
    generic: [client-survives-invalid-data, client-validates-data]
    about: "PriceMember"

  - id: server-withholds-price-member
    level: must
    line: 358
    text: "A server that supports `PriceMember` values MUST NOT send one to a client that has not declared the extension."
    generic: silent-to-undeclared
    about: "PriceMember"

  - id: server-sends-valid-price-member
    level: must
    line: 358
    text: "A server that sends `PriceMember` values MUST send only those that match the schema."
    generic: valid-member
    about: "PriceMember"

  - id: client-sends-budget-member
    level: must
    line: 409
    text: "While the extension is active, a client that supports `BudgetRequestMember` values MUST put one in the member `budget` of the params of each `tools/call` request."
    generic: client-sends-required
    about: "BudgetRequestMember"

  - id: refuse-without-budget-member
    level: must
    line: 409
    text: "While the extension is active, a server that supports `BudgetRequestMember` values MUST answer such a request with error `-32602` (Invalid params) if the value is missing or invalid."
    generic: enforces-required
    about: "BudgetRequestMember"

  - id: client-withholds-budget-member
    level: must
    line: 411
    text: "A client that supports `BudgetRequestMember` values MUST NOT send one to a server that has not declared the extension."
    generic: client-silent-to-undeclared
    about: "BudgetRequestMember"

  - id: client-sends-valid-budget-member
    level: must
    line: 411
    text: "A client that sends `BudgetRequestMember` values MUST send only those that match the schema."
    generic: client-valid-member
    about: "BudgetRequestMember"

  - id: busy-error-code
    level: must
    line: 455
    text: "A server that returns the error `BusyError` MUST use the code `4001`."
    side: server
    excluded: Only its code tells this error from others. Steps that provoke it could test this.

  - id: busy-error-data
    level: must
    line: 455
    text: "When a server returns the error `BusyError`, any `data` MUST match the schema."
    generic: valid-errors
    about: "BusyError"

  - id: no-requests-to-undeclared
    level: must
    line: 481
    text: If the server has not declared the extension, the client MUST NOT use it
    generic: client-silent-to-undeclared

  - id: ignore-undeclared-data
    level: must
    line: 481
    text: If the server has not declared the extension, the client MUST ignore any data of the extension that it receives.
    generic: client-ignores-undeclared-data

  - id: answer-core-requests
    level: must
    line: 485
    text: "If the client has not declared the extension, the server: MUST answer core requests as the core protocol defines."
    generic: serves-undeclared-clients

  - id: silent-to-undeclared
    level: must
    line: 486
    text: "If the client has not declared the extension, the server: MUST NOT send it any data of the extension, other than its own declaration."
    generic: silent-to-undeclared

  - id: breaking-change-new-identifier
    level: must
    line: 492
    text: A breaking change MUST be published under a new identifier or a higher `revision`.
    excluded: It binds the spec's author, and `check` enforces it.

  - id: validate-before-acting
    level: must
    line: 496
    text: Receivers MUST validate them against the schema before they act on them.
    generic: [invalid-settings-as-absent, refuses-invalid-params, client-validates-data]

  - id: no-access-by-declaration
    level: must
    line: 497
    text: A server MUST NOT grant access because of a declaration.
    side: server
    excluded: What a server protects is its own affair, so no request can stand for access.
