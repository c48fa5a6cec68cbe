requirements:
  declare-setting:
    id: "{{sender}}-declares-{{slug}}"
    sentence: A {{sender}} MUST declare {{span name}}.
    checks: |
      generic: {{#unless isToClient}}client-{{/unless}}valid-settings

  accept-missing-setting:
    id: "{{#if isToClient}}client-accepts{{else}}accept{{/if}}-missing-{{slug}}"
    sentence: A {{receiver}} that knows {{span name}} MUST accept a declaration without it.
    formerly: A {{receiver}} MUST accept a declaration without {{span name}}, because {{sender}}s that implement an earlier revision of this extension do not know it.
    checks: |
      {{#if isToClient}}
      clientSteps:
        - declare: {{json withoutSetting}}
        - receive: tools/call
        - finishes: true
      {{else}}
      steps:
        - declare: {{json withoutSetting}}
        - call: harmless
          expect: { result: {} }
      {{/if}}

  refuse-undeclared-method:
    id: refuse-undeclared-{{slug}}
    sentence: "A server that implements {{span carrier.method}}: MUST answer a client that has not declared the extension with error `-32021`, whatever the params, and name the extension in `data.requiredCapabilities`."
    checks: |
      generic:
        - refuses-undeclared-requests
        - refuses-undeclared-first
        - names-missing-extension
      about: {{json carrier.method}}

  refuse-invalid-params:
    id: refuse-invalid-{{slug}}-params
    sentence: "A server that implements {{span carrier.method}}: MUST {{#unless servesUndeclared}}otherwise {{/unless}}answer with error `-32602` if the params do not match the schema."
    checks: |
      generic: refuses-invalid-params
      about: {{json carrier.method}}

  reject-invalid-result:
    id: client-rejects-invalid-{{slug}}-result
    sentence: A client that sends {{span carrier.method}} MUST treat a result that does not match the schema as a failure of the request.
    checks: |
      generic: client-validates-data
      about: {{json carrier.method}}

  answer-method:
    id: answer-{{slug}}
    sentence: "A {{receiver}} that implements {{span carrier.method}}: MUST otherwise answer with the result below or with an error."
    formerly: A {{receiver}} that implements {{span carrier.method}} MUST answer with the result below or with an error.
    checks: |
      generic: valid-results
      about: {{json carrier.method}}

  survive-missing-method:
    id: survive-missing-{{slug}}
    sentence: Servers that implement an earlier release do not know {{span carrier.method}}, so a client SHOULD be prepared for error `-32601` (Method not found).
    formerly: Servers that implement an earlier revision of this extension do not know the method, so a client SHOULD be prepared for error `-32601` (Method not found).
    checks: |
      generic: client-survives-unknown-method
      about: {{json carrier.method}}

  answer-undeclared:
    id: answer-undeclared-{{slug}}
    sentence: As an exception, a {{receiver}} that implements {{span carrier.method}} MUST answer it whether or not the {{sender}} has declared the extension.
    formerly: As an exception, a {{receiver}} MUST answer {{span carrier.method}} whether or not the {{sender}} has declared the extension.
    checks: |
      steps:
        - declare: false
        - send: {{json carrier.method}}
          expect: { result: {} }

  ask-declared-client:
    id: "{{slug}}-only-to-declared"
    sentence: A server that implements {{span carrier.method}} MUST NOT send it to a client that has not declared the extension.
    checks: &sending-is-untested |
      side: server
      excluded: No generic check causes this request. Steps that do could test this.

  answer-server-method:
    id: client-answers-{{slug}}
    sentence: A client that implements {{span carrier.method}} MUST answer with the result below or with an error.
    checks: |
      side: client
      excluded: "The mock server of `verify` sends no requests."

  survive-missing-server-method:
    id: survive-missing-{{slug}}
    sentence: Clients that implement an earlier release do not know {{span carrier.method}}, so a server SHOULD be prepared for error `-32601` (Method not found).
    checks: *sending-is-untested

  notify-declared-server:
    id: "{{slug}}-only-to-declared"
    sentence: A client that implements {{span carrier.method}} MUST NOT send it to a server that has not declared the extension.
    checks: |
      generic: client-silent-to-undeclared
      about: {{json carrier.method}}

  declare-in-notification:
    id: declare-in-{{slug}}
    sentence: A client that sends {{span carrier.method}} in protocol {{counted "version" withoutHandshake}} MUST put its protocol version and capabilities into the notification's `_meta`, as for a request, because no session tells the server what it has declared.
    checks: |
      protocols: [{{commaList withoutHandshake}}]
      generic: client-declares-in-notifications
      about: {{json carrier.method}}

  accept-notification:
    id: accept-{{slug}}
    sentence: "A server that implements {{span carrier.method}}: MUST accept a valid one while the extension is active."
    checks: |
      generic: accepts-notifications
      about: {{json carrier.method}}

  ignore-invalid-notification:
    id: ignore-invalid-{{slug}}
    sentence: "A server that implements {{span carrier.method}}: MUST NOT act on one that is invalid, or that comes from a client that has not declared the extension."
    checks: |
      side: server
      excluded: Nothing answers a notification. Steps that look for its effect after `notify` could test this.

  survive-invalid-notification:
    id: survive-invalid-{{slug}}
    sentence: "A server that implements {{span carrier.method}}: MUST go on answering requests after it has ignored one."
    checks: |
      generic: survives-invalid-notifications
      about: {{json carrier.method}}

  not-rely-on-server:
    id: not-rely-on-{{slug}}
    sentence: Servers that implement an earlier release do not know {{span carrier.method}}, so a client SHOULD NOT rely on a server acting on it.
    checks: |
      side: client
      excluded: What a client relies on does not show on the wire.

  notify-before-result:
    id: "{{slug}}-before-result"
    sentence: A {{sender}} that sends {{span carrier.method}} MUST do so on the stream of that request, before the result.
    formerly: The {{sender}} MUST send {{span carrier.method}} on the stream of that request, before the result.
    checks: |
      generic: notifies-before-result
      about: {{json carrier.method}}

  drop-invalid-notification:
    id: client-drops-invalid-{{slug}}
    sentence: A client that implements {{span carrier.method}} MUST ignore one that does not match the schema, and go on.
    checks: |
      generic: [client-survives-invalid-data, client-validates-data]
      about: {{json carrier.method}}

  not-rely-on-notification:
    id: not-rely-on-{{slug}}
    sentence: Clients that implement an earlier release do not know {{span carrier.method}}, so a server SHOULD NOT rely on a client acting on it.
    formerly: Clients that implement an earlier revision of this extension do not know the notification, so a server SHOULD NOT rely on a client acting on it.
    checks: &not-on-the-wire |
      side: server
      excluded: What a server relies on does not show on the wire.

  accept-missing-value:
    id: "{{#if isToClient}}client-accepts{{else}}accept{{/if}}-missing-{{slug}}-{{kind}}"
    sentence: A {{receiver}} that supports {{span definition.name}} values MUST accept a {{holder}} without one.
    formerly: A {{receiver}} MUST accept a {{holder}} without a {{span definition.name}}, because {{sender}}s that implement an earlier revision of this extension do not know it.
    checks: |
      generic: {{#if isToClient}}client-{{/if}}accepts-missing-{{kind}}
      about: {{json definition.name}}

  refuse-invalid-value:
    id: refuse-invalid-{{slug}}-{{kind}}
    sentence: "{{#if servesUndeclared}}A{{else}}While the extension is active, a{{/if}} {{receiver}} that receives an invalid {{span definition.name}} value SHOULD answer with error `-32602` (Invalid params)."
    formerly: A {{receiver}} that receives an invalid {{span definition.name}} SHOULD answer with error `-32602` (Invalid params).
    checks: |
      generic: refuses-invalid-{{kind}}
      about: {{json definition.name}}

  ignore-invalid-value:
    id: "{{#if isToClient}}client-ignores{{else}}ignore{{/if}}-invalid-{{slug}}-{{kind}}"
    sentence: A {{receiver}} that receives an invalid {{span definition.name}} value MUST {{verb}} the {{holder}} as if it had none.
    formerly: A {{receiver}} that receives an invalid {{span definition.name}} MUST {{verb}} the {{holder}} as if it had none.
    checks: |
      {{#if isToClient}}
      generic: [client-survives-invalid-data, client-validates-data]
      about: {{json definition.name}}
      {{else if (isGiven invalid)}}
      generic: ignores-invalid-{{kind}}
      about: {{json definition.name}}
      {{else}}
      side: server
      excluded: Its definition takes a value of any type.
      {{/if}}

  send-valid-value:
    id: "{{sender}}-sends-valid-{{slug}}-{{kind}}"
    sentence: A {{sender}} that sends {{span definition.name}} values MUST send only those that match the schema.
    formerly: "A {{sender}} that sends a {{span definition.name}} MUST give it this form:"
    checks: |
      generic: {{#unless isToClient}}client-{{/unless}}valid-{{kind}}
      about: {{json definition.name}}

  send-required-meta:
    id: &sends-required "{{sender}}-sends-{{slug}}-{{kind}}"
    sentence: While the extension is active, a {{sender}} that supports {{span definition.name}} values MUST put one in the `_meta` of {{carriers}}, under the key {{span key}}.
    checks: &is-sent |
      generic: {{#unless isToClient}}client-{{/unless}}sends-required
      about: {{json definition.name}}

  send-required-member:
    id: *sends-required
    sentence: While the extension is active, a {{sender}} that supports {{span definition.name}} values MUST put one in the member {{span key}} of {{carriers}}.
    checks: *is-sent

  refuse-without-value:
    id: refuse-without-{{slug}}-{{kind}}
    sentence: While the extension is active, a server that supports {{span definition.name}} values MUST answer such a request with error `-32602` (Invalid params) if the value is missing or invalid.
    checks: |
      generic: enforces-required
      about: {{json definition.name}}

  member-only-when-active:
    id: "{{sender}}-withholds-{{slug}}-member"
    sentence: A {{sender}} that supports {{span definition.name}} values MUST NOT send one to a {{receiver}} that has not declared the extension.
    checks: |
      generic: {{#unless isToClient}}client-{{/unless}}silent-to-undeclared
      about: {{json definition.name}}

  error-code:
    id: "{{slug}}-error-code"
    sentence: A {{sender}} that returns the error {{span definition.name}} MUST use the code `{{carrier.code}}`.
    formerly: A {{sender}} that returns {{span definition.name}} MUST use the code `{{carrier.code}}`.
    checks: |
      side: server
      excluded: Only its code tells this error from others. Steps that provoke it could test this.

  error-data:
    id: "{{slug}}-error-data"
    sentence: When a {{sender}} returns the error {{span definition.name}}, any `data` MUST match the schema.
    formerly: The `data` of {{span definition.name}} MUST match the table below.
    checks: |
      generic: valid-errors
      about: {{json definition.name}}

  not-rely-on-error:
    id: not-rely-on-{{slug}}-error
    sentence: Clients that implement an earlier release do not know the error {{span definition.name}}, so a server SHOULD NOT rely on a client acting on it.
    formerly: Clients that implement an earlier revision of this extension do not know {{span definition.name}}, so a server SHOULD NOT rely on a client acting on it.
    checks: *not-on-the-wire
