formatVersion: 1
extension: com.example/rate-hints
protocols: [2026-07-28, 2025-11-25, 2025-06-18]
tools:
  harmless: { name: greet }
  failing:
    invalidArgumentsFor: harmless
    description: A call whose result has `isError` set.
  asking:
    description: A call that is answered with `input_required`.
requirements:
  - id: opt-in
    level: must
    text: Implementations MUST keep the extension disabled until the developer opts in.
    excluded: It concerns an API, which the wire does not show.

  - id: declare-in-discover
    level: must
    text: "A server that offers the extension MUST declare it in its `server/discover` result:"
    protocols: [2026-07-28]
    generic: [advertises, valid-settings]

  - id: no-carry-over
    level: must
    text: A server MUST NOT carry a declaration over from one request to another.
    protocols: [2026-07-28]
    generic: no-carry-over
    steps:
      - ifPossible: settings that change between requests
        steps:
          - declare: { warnBelow: 1000000000 }
          - send: com.example/rate-hints/status
          - declare: {}
          - call: harmless
            notNotified:
              method: notifications/com.example/rate-hints/low
              params: { warnBelow: 1000000000 }

  - id: declare-in-initialize
    level: must
    text: "A server that offers the extension MUST declare it in its `initialize` result:"
    protocols: [2025-11-25, 2025-06-18]
    generic: [advertises, valid-settings]

  - id: no-offer-without-session
    level: must
    text: A server that keeps no sessions cannot recall the client's declaration, and MUST NOT offer the extension in these revisions.
    protocols: [2025-11-25, 2025-06-18]
    transports: [http]
    generic: no-offer-without-session

  - id: validate-settings
    level: must
    text: A peer MUST validate the other's settings against the schema
    generic: invalid-settings-as-absent

  - id: invalid-settings-as-absent
    level: must
    text: A peer MUST treat a declaration with invalid settings as absent.
    generic: invalid-settings-as-absent

  - id: ignore-unknown-fields
    level: must
    text: Receivers MUST ignore fields that they do not know, in settings and in messages.
    generic: [ignores-unknown-settings, ignores-unknown-fields]

  # A new window refills the budget, so the rows that count calls get several tries.
  - id: take-one-call
    level: must
    text: "When a `tools/call` request for which the extension is active has a final result, the server: MUST take one call from the caller's budget unless it is empty, even if the result has `isError` set."
    tries: 3
    steps:
      - call: harmless
        given:
          result:
            _meta: { com.example/rate-hints: { remaining: { $atLeast: 1, $capture: before } } }
      - call: harmless
        given: { result: { _meta: { com.example/rate-hints: { remaining: { $type: integer } } } } }
        expect:
          result: { _meta: { com.example/rate-hints: { remaining: { $sum: [$before, -1] } } } }
      - ifPossible: a result with `isError`
        steps:
          - send: com.example/rate-hints/status
            given: { result: { remaining: { $atLeast: 1, $capture: before } } }
          - call: failing
            given: { result: { isError: true } }
          - send: com.example/rate-hints/status
            expect: { result: { remaining: { $sum: [$before, -1] } } }
      # A server on stdio is ours alone. Over HTTP, only the last of a budget is used up.
      - ifPossible: an empty budget
        transports: [stdio]
        last: true
        steps:
          - send: com.example/rate-hints/status
            given: { result: { remaining: { $atMost: 1000 } } }
          - &empty-the-budget
            call: harmless
            until: { result: { _meta: { com.example/rate-hints: { remaining: { $atMost: 0 } } } } }
            atMost: 1000
            everyMs: 0
          - &stay-empty
            call: harmless
            given: { result: { _meta: { com.example/rate-hints: {} } } }
            expect: { result: { _meta: { com.example/rate-hints: { remaining: 0 } } } }
      - ifPossible: an empty budget
        transports: [http]
        last: true
        steps:
          - send: com.example/rate-hints/status
            given: { result: { remaining: { $atMost: 25 } } }
          - { <<: *empty-the-budget, atMost: 25 }
          - *stay-empty

  - id: add-meta
    level: must
    text: "When a `tools/call` request for which the extension is active has a final result, the server: MUST add the fields below to the result's `_meta`, under the key `com.example/rate-hints`."
    generic: [adds-meta, valid-meta]
    about: ToolResultMeta
    tries: 3
    steps:
      - ifPossible: the figure after the call
        steps:
          - send: com.example/rate-hints/status
            given: { result: { remaining: { $atLeast: 1, $capture: before } } }
          - call: harmless
            given:
              {
                result:
                  { _meta: { com.example/rate-hints: { remaining: { $capture: reported } } } },
              }
          - send: com.example/rate-hints/status
            given: { result: { remaining: { $sum: [$before, -1] } } }
            expect: { result: { remaining: $reported } }

  - id: keep-other-meta
    level: must
    text: "When a `tools/call` request for which the extension is active has a final result, the server: MUST keep every other entry of that `_meta`."
    generic: keeps-other-meta

  - id: interim-is-free
    level: must
    text: An interim result, such as one that asks for more input, MUST NOT count against the budget.
    protocols: [2026-07-28]
    tries: 3
    steps:
      - declare: {}
        capabilities: { elicitation: {} }
      - send: com.example/rate-hints/status
        given: { result: { remaining: { $atLeast: 1, $capture: before } } }
      - call: asking
        given: { result: { resultType: input_required } }
      - send: com.example/rate-hints/status
        expect: { result: { remaining: { $atLeast: $before } } }

  - id: status-is-current
    level: must
    text: The server MUST answer with the caller's current figures
    generic: [serves-methods, valid-results]
    about: com.example/rate-hints/status
    tries: 3
    steps:
      - send: com.example/rate-hints/status
        expect: { result: {} }
      - ifPossible: figures within the server's settings
        steps:
          - send: com.example/rate-hints/status
            expect:
              result:
                remaining: { $atMost: $server.limit }
                resetsInMs: { $atMost: $server.windowMs }
      - ifPossible: the figure after a call
        steps:
          - call: harmless
            given:
              { result: { _meta: { com.example/rate-hints: { remaining: { $capture: left } } } } }
          - send: com.example/rate-hints/status
            expect: { result: { remaining: $left } }

  - id: status-is-free
    level: must
    text: The server MUST NOT count the request against the budget.
    tries: 3
    steps:
      - send: com.example/rate-hints/status
        given: { result: { remaining: { $atLeast: 1, $capture: before } } }
      - send: com.example/rate-hints/status
        given: { result: { remaining: { $type: integer } } }
        expect: { result: { remaining: { $atLeast: $before } } }

  - id: warn-when-low
    level: should
    text: A server SHOULD send this notification whenever a tool call leaves fewer calls than the client's `warnBelow` setting.
    steps:
      - declare: { warnBelow: $server.limit }
      - call: harmless
        given: { result: {} }
        notified: { method: notifications/com.example/rate-hints/low }
      - call: harmless
        given: { result: { _meta: { com.example/rate-hints: { remaining: { $capture: left } } } } }
        notified:
          method: notifications/com.example/rate-hints/low
          params: { remaining: $left, warnBelow: $server.limit }
      - ifPossible: a call that leaves just enough
        steps:
          - send: com.example/rate-hints/status
            given: { result: { remaining: { $atLeast: 2, $capture: before } } }
          - declare: { warnBelow: { $sum: [$before, -1] } }
          - call: harmless
            given:
              result:
                _meta:
                  { com.example/rate-hints: { remaining: { $atLeast: { $sum: [$before, -1] } } } }
            notNotified: { method: notifications/com.example/rate-hints/low }

  - id: warn-before-result
    level: must
    text: The server MUST send the notification before the result of that call, on the same stream.
    generic: notifies-before-result
    about: notifications/com.example/rate-hints/low

  - id: core-error-codes
    level: must
    text: "Servers MUST use the core codes as follows, in every revision:"
    generic: [refuses-undeclared-requests, refuses-invalid-params, valid-errors]

  - id: name-missing-extension
    level: must
    text: "With `-32021`, the server MUST name the extension in `data.requiredCapabilities`:"
    generic: names-missing-extension

  - id: serve-undeclared-clients
    level: should
    text: "If the client has not declared the extension, the server: SHOULD answer `tools/call` as the core protocol defines"
    generic: serves-undeclared-clients

  - id: refuse-undeclared-requests
    level: must
    text: "If the client has not declared the extension, the server: MUST refuse the extension's requests with error `-32021`."
    generic: refuses-undeclared-requests

  - id: silent-to-undeclared
    level: must
    text: "If the client has not declared the extension, the server: MUST NOT send the extension's notifications or `_meta` entries."
    generic: silent-to-undeclared

  - id: discover-stays-open
    level: must
    text: "If the client has not declared the extension, the server: MUST NOT refuse `server/discover` for this reason, because that is where the client learns of the extension."
    protocols: [2026-07-28]
    generic: open-discovery

  - id: breaking-change-new-identifier
    level: must
    text: A breaking change MUST be published under a new identifier.
    excluded: It binds the spec's author, and `check` enforces it.

  - id: validate-before-acting
    level: must
    text: Receivers MUST validate them against the schema before they act on them.
    generic: [invalid-settings-as-absent, refuses-invalid-params]

  - id: no-access-by-declaration
    level: must
    text: A server MUST NOT grant access because of a declaration.
    side: server
    excluded: What a server protects is its own affair, so no request can stand for access.

  - id: budgets-stay-private
    level: must
    text: A server MUST NOT report the budget of one authorized caller to another.
    side: server
    excluded: It takes two authorized callers, and a run has one.

  - id: enforce-limits-independently
    level: should
    text: A server that needs protection from overload SHOULD enforce its limits independently of this extension.
    side: server
    excluded: Testing it would mean overloading the server.
