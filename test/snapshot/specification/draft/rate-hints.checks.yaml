# yaml-language-server: $schema=../../node_modules/create-mcp-extension/dist/checks.schema.json
# How `mcp-extension verify` tests each MUST and SHOULD of the specification.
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
    text: "A server that offers the extension MUST declare it in its `server/discover` result:"
    protocols: [2026-07-28]
    generic: [advertises, valid-settings]

  - id: declare-on-each-request
    level: must
    line: 81
    text: "A client MUST declare the extension on each request that it wants the extension to apply to:"
    protocols: [2026-07-28]
    generic: [client-declares, client-valid-settings]

  - id: no-carry-over
    level: must
    line: 105
    text: A server MUST NOT carry a declaration over from one request to another.
    protocols: [2026-07-28]
    generic: no-carry-over

  - id: client-declares-in-initialize
    level: must
    line: 109
    text: "A client that uses the extension MUST declare it in its `initialize` request:"
    protocols: [2025-11-25, 2025-06-18]
    generic: [client-declares, client-valid-settings]

  - id: declare-in-initialize
    level: must
    line: 133
    text: "A server that offers the extension MUST declare it in its `initialize` result:"
    protocols: [2025-11-25, 2025-06-18]
    generic: [advertises, valid-settings]

  - id: no-offer-without-session
    level: must
    line: 155
    text: "A server that keeps no sessions cannot recall the client's declaration, and MUST NOT offer the extension in these revisions."
    protocols: [2025-11-25, 2025-06-18]
    transports: [http]
    generic: no-offer-without-session

  - id: validate-settings
    level: must
    line: 159
    text: A peer MUST validate the other's settings against the schema
    generic: [invalid-settings-as-absent, client-invalid-settings-as-absent]

  - id: invalid-settings-as-absent
    level: must
    line: 159
    text: A peer MUST treat a declaration with invalid settings as absent.
    generic: [invalid-settings-as-absent, client-invalid-settings-as-absent]

  - id: ignore-unknown-fields
    level: must
    line: 159
    text: Receivers MUST ignore fields that they do not know, in settings and in messages.
    generic: [ignores-unknown-settings, ignores-unknown-fields, client-ignores-unknown-fields]

  - id: unknown-revision-as-absent
    level: must
    line: 161
    text: A peer MUST treat a declaration with a `revision` that it does not know as absent.
    generic: [unknown-revision-as-absent, client-unknown-revision-as-absent]

  - id: client-declares-region
    level: must
    line: 175
    text: "A client MUST declare `region`."
    generic: client-valid-settings

  - id: client-accepts-missing-quota
    level: must
    line: 209
    text: "A client that knows `quota` MUST accept a declaration without it, because servers that implement an earlier revision of this extension do not know it."
    clientSteps:
      - declare: {}
      - receive: tools/call
      - finishes: true

  - id: answer-search
    level: must
    line: 239
    text: "A server that implements `com.example/rate-hints/search` MUST answer with the result below or with an error."
    generic: valid-results
    about: "com.example/rate-hints/search"

  - id: survive-missing-search
    level: should
    line: 239
    text: Servers that implement an earlier revision of this extension do not know the method, so a client SHOULD be prepared for error `-32601` (Method not found).
    generic: client-survives-unknown-method
    about: "com.example/rate-hints/search"

  - id: changed-before-result
    level: must
    line: 293
    text: "A server that sends `notifications/com.example/rate-hints/changed` MUST do so on the stream of that request, before the result."
    generic: notifies-before-result
    about: "notifications/com.example/rate-hints/changed"

  - id: not-rely-on-changed
    level: should
    line: 293
    text: Clients that implement an earlier revision of this extension do not know the notification, so a server SHOULD NOT rely on a client acting on it.
    side: server
    excluded: What a server relies on does not show on the wire.

  - id: accept-missing-trace-meta
    level: must
    line: 315
    text: "A server that knows `TraceRequestMeta` MUST accept a request without one, because clients that implement an earlier revision of this extension do not know it."
    generic: accepts-missing-meta
    about: "TraceRequestMeta"

  - id: refuse-invalid-trace-meta
    level: should
    line: 315
    text: "A server that receives an invalid `TraceRequestMeta` SHOULD answer with error `-32602` (Invalid params)."
    generic: refuses-invalid-meta
    about: "TraceRequestMeta"

  - id: client-sends-valid-trace-meta
    level: must
    line: 317
    text: "A client that sends a `TraceRequestMeta` MUST give it this form:"
    generic: client-valid-meta
    about: "TraceRequestMeta"

  - id: client-accepts-missing-cost-meta
    level: must
    line: 354
    text: "A client that knows `CostResultMeta` MUST accept a result without one, because servers that implement an earlier revision of this extension do not know it."
    generic: client-accepts-missing-meta
    about: "CostResultMeta"

  - id: client-ignores-invalid-cost-meta
    level: must
    line: 354
    text: "A client that receives an invalid `CostResultMeta` MUST use the result as if it had none."
    generic: [client-survives-invalid-data, client-validates-data]
    about: "CostResultMeta"

  - id: server-sends-valid-cost-meta
    level: must
    line: 356
    text: "A server that sends a `CostResultMeta` MUST give it this form:"
    generic: valid-meta
    about: "CostResultMeta"

  - id: client-accepts-missing-origin-meta
    level: must
    line: 409
    text: "A client that knows `OriginNotificationMeta` MUST accept a notification without one, because servers that implement an earlier revision of this extension do not know it."
    generic: client-accepts-missing-meta
    about: "OriginNotificationMeta"

  - id: client-ignores-invalid-origin-meta
    level: must
    line: 409
    text: "A client that receives an invalid `OriginNotificationMeta` MUST handle the notification as if it had none."
    generic: [client-survives-invalid-data, client-validates-data]
    about: "OriginNotificationMeta"

  - id: server-sends-valid-origin-meta
    level: must
    line: 411
    text: "A server that sends a `OriginNotificationMeta` MUST give it this form:"
    generic: valid-meta
    about: "OriginNotificationMeta"

  - id: client-accepts-missing-price-member
    level: must
    line: 435
    text: "A client that knows `PriceMember` MUST accept a `Tool` without one, because servers that implement an earlier revision of this extension do not know it."
    generic: client-accepts-missing-member
    about: "PriceMember"

  - id: client-ignores-invalid-price-member
    level: must
    line: 435
    text: "A client that receives an invalid `PriceMember` MUST use the `Tool` as if it had none."
    generic: [client-survives-invalid-data, client-validates-data]
    about: "PriceMember"

  - id: server-withholds-price-member
    level: must
    line: 437
    text: "A server that implements `PriceMember` MUST NOT send one to a client that has not declared the extension."
    generic: silent-to-undeclared
    about: "PriceMember"

  - id: server-sends-valid-price-member
    level: must
    line: 439
    text: "A server that sends a `PriceMember` MUST give it this form:"
    generic: valid-member
    about: "PriceMember"

  - id: client-sends-budget-member
    level: must
    line: 490
    text: "While the extension is active, a client that implements `BudgetRequestMember` MUST put one in the member `budget` of the params of each `tools/call` request."
    generic: client-sends-required
    about: "BudgetRequestMember"

  - id: refuse-without-budget-member
    level: must
    line: 490
    text: "While the extension is active, a server that implements `BudgetRequestMember` MUST answer such a request with error `-32602` (Invalid params) if the value is missing or invalid."
    generic: enforces-required
    about: "BudgetRequestMember"

  - id: client-withholds-budget-member
    level: must
    line: 492
    text: "A client that implements `BudgetRequestMember` MUST NOT send one to a server that has not declared the extension."
    generic: client-silent-to-undeclared
    about: "BudgetRequestMember"

  - id: client-sends-valid-budget-member
    level: must
    line: 494
    text: "A client that sends a `BudgetRequestMember` MUST give it this form:"
    generic: client-valid-member
    about: "BudgetRequestMember"

  - id: core-error-codes
    level: must
    line: 526
    text: "Servers MUST use the core codes as follows, in every revision:"
    generic: [refuses-undeclared-requests, refuses-invalid-params, valid-errors]

  - id: name-missing-extension
    level: must
    line: 534
    text: "With `-32021`, the server MUST name the extension in `data.requiredCapabilities`:"
    generic: names-missing-extension

  - id: busy-error-code
    level: must
    line: 556
    text: "A server that returns `BusyError` MUST use the code `4001`."
    side: server
    excluded: Only its code tells this error from others. Steps that provoke it could test this.

  - id: busy-error-data
    level: must
    line: 556
    text: "When a server returns `BusyError`, its `data` MUST match the table below."
    generic: valid-errors
    about: "BusyError"

  - id: not-rely-on-busy-error
    level: should
    line: 556
    text: "Clients that implement an earlier revision of this extension do not know `BusyError`, so a server SHOULD NOT rely on a client acting on it."
    side: server
    excluded: What a server relies on does not show on the wire.

  - id: no-requests-to-undeclared
    level: must
    line: 584
    text: "If the server has not declared the extension, the client: MUST NOT send the extension's requests."
    generic: client-silent-to-undeclared

  - id: ignore-undeclared-data
    level: must
    line: 585
    text: "If the server has not declared the extension, the client: MUST ignore the extension's notifications and `_meta` entries."
    generic: client-ignores-undeclared-data

  - id: answer-core-requests
    level: must
    line: 590
    text: "If the client has not declared the extension, the server: MUST answer core requests as the core protocol defines."
    generic: serves-undeclared-clients

  - id: refuse-undeclared-requests
    level: must
    line: 591
    text: "If the client has not declared the extension, the server: MUST refuse the extension's requests with error `-32021`."
    generic: refuses-undeclared-requests

  - id: silent-to-undeclared
    level: must
    line: 592
    text: "If the client has not declared the extension, the server: MUST NOT send the extension's notifications or `_meta` entries."
    generic: silent-to-undeclared

  - id: breaking-change-new-identifier
    level: must
    line: 598
    text: A breaking change MUST be published under a new identifier or a higher `revision`.
    excluded: It binds the spec's author, and `check` enforces it.

  - id: validate-before-acting
    level: must
    line: 602
    text: Receivers MUST validate them against the schema before they act on them.
    generic: [invalid-settings-as-absent, refuses-invalid-params, client-validates-data]

  - id: no-access-by-declaration
    level: must
    line: 603
    text: A server MUST NOT grant access because of a declaration.
    side: server
    excluded: What a server protects is its own affair, so no request can stand for access.
