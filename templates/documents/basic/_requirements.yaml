tools:
  failing: |
    invalidArgumentsFor: harmless
    description: A call whose result has `isError` set.
  asking: |
    description: A call that is answered with `input_required`.
  refused: |
    description: A call that is answered with a JSON-RPC error.

requirements:
  # The base has its sentence.
  no-carry-over:
    checks: |
      protocols: [{{commaList revisions.withoutHandshake}}]
      generic: no-carry-over
      steps:
        - ifPossible: settings that change between requests
          steps:
            - declare: { warnBelow: 1000000000 }
            - send: {{identifier}}/status
            - declare: {}
            - call: harmless
              notNotified:
                method: notifications/{{identifier}}/low
                params: { warnBelow: 1000000000 }

  take-one-call:
    sentence: "When a `tools/call` request for which the extension is active has a final result, the server: MUST take one call from the caller's budget unless it is empty, even if the result has `isError` set."
    comment: A new window refills the budget, so the rows that count calls get several tries.
    checks: |
      tries: 3
      steps:
        - call: harmless
          given:
            result:
              _meta: { {{identifier}}: { remaining: { $atLeast: 1, $capture: before } } }
        - call: harmless
          given: { result: { _meta: { {{identifier}}: { remaining: { $type: integer } } } } }
          expect:
            result: { _meta: { {{identifier}}: { remaining: { $sum: [$before, -1] } } } }
        - ifPossible: a result with `isError`
          steps:
            - send: {{identifier}}/status
              given: { result: { remaining: { $atLeast: 1, $capture: before } } }
            - call: failing
              given: { result: { isError: true } }
            - send: {{identifier}}/status
              expect: { result: { remaining: { $sum: [$before, -1] } } }
        - ifPossible: an empty budget
          # A server on stdio is ours alone. Over HTTP, only the last of a budget is used up.
          transports: [stdio]
          last: true
          steps:
            - send: {{identifier}}/status
              given: { result: { remaining: { $atMost: 1000 } } }
            - &empty-the-budget
              call: harmless
              until: { result: { _meta: { {{identifier}}: { remaining: { $atMost: 0 } } } } }
              atMost: 1000
              everyMs: 0
            - &stay-empty
              call: harmless
              given: { result: { _meta: { {{identifier}}: {} } } }
              expect: { result: { _meta: { {{identifier}}: { remaining: 0 } } } }
        - ifPossible: an empty budget
          transports: [http]
          last: true
          steps:
            - send: {{identifier}}/status
              given: { result: { remaining: { $atMost: 25 } } }
            - { <<: *empty-the-budget, atMost: 25 }
            - *stay-empty

  add-meta:
    sentence: "When a `tools/call` request for which the extension is active has a final result, the server: MUST add the fields below to the result's `_meta`, under the key `{{identifier}}`."
    checks: |
      generic: [adds-meta, valid-meta]
      about: ToolResultMeta
      tries: 3
      steps:
        - ifPossible: the figure after the call
          steps:
            - send: {{identifier}}/status
              given: { result: { remaining: { $atLeast: 1, $capture: before } } }
            - call: harmless
              given:
                {
                  result:
                    { _meta: { {{identifier}}: { remaining: { $capture: reported } } } },
                }
            - send: {{identifier}}/status
              given: { result: { remaining: { $sum: [$before, -1] } } }
              expect: { result: { remaining: $reported } }

  keep-other-meta:
    sentence: "When a `tools/call` request for which the extension is active has a final result, the server: MUST keep every other entry of that `_meta`."
    checks: |
      generic: keeps-other-meta

  error-is-free:
    sentence: A call that is answered with a JSON-RPC error has no result, and MUST NOT count against the budget.
    checks: |
      tries: 3
      steps:
        - send: {{identifier}}/status
          given: { result: { remaining: { $atLeast: 1, $capture: before } } }
        - call: refused
          given: { error: {} }
        - send: {{identifier}}/status
          expect: { result: { remaining: { $atLeast: $before } } }

  interim-is-free:
    sentence: An interim result, such as one that asks for more input, MUST NOT count against the budget.
    checks: |
      protocols: [{{commaList revisions.withoutHandshake}}]
      tries: 3
      steps:
        - declare: {}
          capabilities: { elicitation: {} }
        - send: {{identifier}}/status
          given: { result: { remaining: { $atLeast: 1, $capture: before } } }
        - call: asking
          given: { result: { resultType: input_required } }
        - send: {{identifier}}/status
          expect: { result: { remaining: { $atLeast: $before } } }

  ignore-invalid-entry:
    id: client-ignores-invalid-tool-result-meta
    sentence: If the entry is invalid, a client MUST use the result as if it had none.
    checks: |
      generic: [client-survives-invalid-data, client-validates-data]
      about: ToolResultMeta

  wait-for-next-window:
    sentence: When `remaining` is zero, a client SHOULD wait for the next window before it calls another tool.
    checks: |
      side: client
      excluded: When to call a tool is up to the application, and a test client calls what it is told to.

  reject-invalid-status:
    id: client-rejects-invalid-status-result
    sentence: A client MUST treat a result that does not match the schema as a failure of the request.
    checks: |
      generic: client-validates-data
      about: {{identifier}}/status

  refuse-undeclared-status:
    sentence: A server MUST answer a client that has not declared the extension with error `-32021`, whatever the params.
    checks: |
      generic: [refuses-undeclared-requests, refuses-undeclared-first]
      about: {{identifier}}/status

  status-is-current:
    sentence: For any other client, the server MUST answer with the caller's current figures
    formerly: The server MUST answer with the caller's current figures
    checks: |
      generic: [serves-methods, valid-results]
      about: {{identifier}}/status
      tries: 3
      steps:
        - send: {{identifier}}/status
          expect: { result: {} }
        - ifPossible: figures within the server's settings
          steps:
            - send: {{identifier}}/status
              expect:
                result:
                  remaining: { $atMost: $server.limit }
                  resetsInMs: { $atMost: $server.windowMs }
        - ifPossible: the figure after a call
          steps:
            - call: harmless
              given:
                { result: { _meta: { {{identifier}}: { remaining: { $capture: left } } } } }
            - send: {{identifier}}/status
              expect: { result: { remaining: $left } }

  status-is-free:
    sentence: For any other client, the server MUST NOT count the request against the budget.
    formerly: The server MUST NOT count the request against the budget.
    checks: |
      tries: 3
      steps:
        - send: {{identifier}}/status
          given: { result: { remaining: { $atLeast: 1, $capture: before } } }
        - send: {{identifier}}/status
          given: { result: { remaining: { $type: integer } } }
          expect: { result: { remaining: { $atLeast: $before } } }

  warn-when-low:
    sentence: A server SHOULD send this notification whenever a tool call leaves fewer calls than the client's `warnBelow` setting.
    checks: |
      steps:
        - declare: { warnBelow: $server.limit }
        - call: harmless
          given: { result: {} }
          notified: { method: notifications/{{identifier}}/low }
        - call: harmless
          given: { result: { _meta: { {{identifier}}: { remaining: { $capture: left } } } } }
          notified:
            method: notifications/{{identifier}}/low
            params: { remaining: $left, warnBelow: $server.limit }
        - ifPossible: a call that leaves just enough
          steps:
            - send: {{identifier}}/status
              given: { result: { remaining: { $atLeast: 2, $capture: before } } }
            - declare: { warnBelow: { $sum: [$before, -1] } }
            - call: harmless
              given:
                result:
                  _meta:
                    { {{identifier}}: { remaining: { $atLeast: { $sum: [$before, -1] } } } }
              notNotified: { method: notifications/{{identifier}}/low }

  warn-before-result:
    sentence: The server MUST send the notification before the result of that call, on the same stream.
    checks: |
      generic: notifies-before-result
      about: notifications/{{identifier}}/low

  drop-invalid-warning:
    id: client-drops-invalid-low
    sentence: A client MUST ignore a notification that does not match the schema, and go on.
    checks: |
      generic: [client-survives-invalid-data, client-validates-data]
      about: notifications/{{identifier}}/low

  budgets-stay-private:
    sentence: A server MUST NOT report the budget of one authorized caller to another.
    checks: |
      side: server
      excluded: It takes a second authorized caller. Steps `as` one could test this.

  enforce-limits-independently:
    sentence: A server that needs protection from overload SHOULD enforce its limits independently of this extension.
    checks: |
      side: server
      excluded: Testing it would mean overloading the server.

  bound-the-wait:
    sentence: A client SHOULD bound the time that it waits because of them.
    checks: |
      side: client
      excluded: The specification sets no bound, so no wait is too long.
