requirements:
  opt-in:
    sentence: Implementations MUST keep the extension disabled until the developer opts in.
    checks: |
      excluded: It concerns an API, which the wire does not show.

  declare-in-discover:
    sentence: A server that offers the extension MUST declare it in its `server/discover` result.
    formerly: "A server that offers the extension MUST declare it in its `server/discover` result:"
    checks: |
      protocols: [{{commaList revisions.withoutHandshake}}]
      generic: [advertises, valid-settings]

  declare-on-each-request:
    sentence: A client MUST declare the extension on each request that it wants the extension to apply to.
    formerly: "A client MUST declare the extension on each request that it wants the extension to apply to:"
    checks: |
      protocols: [{{commaList revisions.withoutHandshake}}]
      generic: [client-declares, client-valid-settings]

  no-carry-over:
    sentence: A server MUST NOT carry a declaration over from one request to another.
    checks: |
      protocols: [{{commaList revisions.withoutHandshake}}]
      generic: no-carry-over

  client-declares-in-initialize:
    sentence: A client that uses the extension MUST declare it in its `initialize` request.
    formerly: "A client that uses the extension MUST declare it in its `initialize` request:"
    checks: |
      protocols: [{{commaList revisions.withHandshake}}]
      generic: [client-declares, client-valid-settings]

  declare-in-initialize:
    sentence: A server that offers the extension MUST declare it in its `initialize` result.
    formerly: "A server that offers the extension MUST declare it in its `initialize` result:"
    checks: |
      protocols: [{{commaList revisions.withHandshake}}]
      generic: [advertises, valid-settings]

  no-offer-without-session:
    sentence: A server that keeps no sessions cannot recall the client's declaration, and MUST NOT offer the extension in {{#if revisions.withHandshake.[1]}}these protocol versions{{else}}this protocol version{{/if}}.
    formerly: A server that keeps no sessions cannot recall the client's declaration, and MUST NOT offer the extension in {{#if revisions.withHandshake.[1]}}these revisions{{else}}this revision{{/if}}.
    checks: |
      protocols: [{{commaList revisions.withHandshake}}]
      transports: [http]
      generic: no-offer-without-session

  validate-settings:
    sentence: A peer MUST validate the other's settings against the schema
    checks: |
      generic: [invalid-settings-as-absent, client-invalid-settings-as-absent]

  invalid-settings-as-absent:
    sentence: A peer MUST treat a declaration with invalid settings as absent.
    checks: |
      generic: [invalid-settings-as-absent, client-invalid-settings-as-absent]

  ignore-unknown-fields:
    sentence: Receivers MUST ignore fields that they do not know, in settings and in messages.
    checks: &ignore-unknown |
      generic: [ignores-unknown-settings, ignores-unknown-fields, client-ignores-unknown-fields]

  ignore-unknown-fields-unless-closed:
    id: ignore-unknown-fields
    sentence: Receivers MUST ignore fields that they do not know, in settings and in messages, except in an object that the schema closes.
    checks: *ignore-unknown

  unknown-revision-as-absent:
    sentence: A peer MUST treat a declaration with a `revision` that it does not know as absent.
    checks: |
      generic: [unknown-revision-as-absent, client-unknown-revision-as-absent]

  declare-revision:
    sentence: A peer MUST declare `revision` as `"{{revision}}"` in its settings.
    checks: |
      generic: [valid-settings, client-valid-settings]

  name-missing-extension:
    sentence: "With `-32021`, the server MUST name the extension in `data.requiredCapabilities`:"
    checks: |
      generic: [names-missing-extension, valid-errors]

  no-requests-to-undeclared:
    sentence: If the server has not declared the extension, the client MUST NOT use it
    formerly: "If the server has not declared the extension, the client: MUST NOT send the extension's requests."
    checks: |
      generic: client-silent-to-undeclared

  ignore-undeclared-data:
    sentence: If the server has not declared the extension, the client MUST ignore any data of the extension that it receives.
    formerly: "If the server has not declared the extension, the client: MUST ignore the extension's notifications and `_meta` entries."
    checks: |
      generic: client-ignores-undeclared-data

  refuse-undeclared-tool-calls:
    sentence: "If the client has not declared the extension, the server: MUST refuse `tools/call` with error `-32021`, without running the tool."
    checks: |
      generic: refuses-undeclared-tool-calls

  serve-undeclared-clients:
    sentence: "If the client has not declared the extension, the server: SHOULD answer `tools/call` as the core protocol defines"
    checks: |
      generic: serves-undeclared-clients

  answer-core-requests:
    sentence: "If the client has not declared the extension, the server: MUST answer core requests as the core protocol defines."
    checks: |
      generic: serves-undeclared-clients

  silent-to-undeclared:
    sentence: "If the client has not declared the extension, the server: MUST NOT send it any data of the extension, other than its own declaration."
    formerly: "If the client has not declared the extension, the server: MUST NOT send the extension's notifications or `_meta` entries."
    checks: |
      generic: silent-to-undeclared

  discover-stays-open:
    sentence: "If the client has not declared the extension, the server: MUST NOT refuse `server/discover` for this reason, because that is where the client learns of the extension."
    checks: |
      protocols: [{{commaList revisions.withoutHandshake}}]
      generic: open-discovery

  breaking-change-new-identifier:
    sentence: A breaking change MUST be published under a new identifier or a higher `revision`.
    checks: |
      excluded: It binds the spec's author, and `check` enforces it.

  validate-before-acting:
    sentence: Receivers MUST validate them against the schema before they act on them.
    checks: |
      generic: [invalid-settings-as-absent, refuses-invalid-params, client-validates-data]

  no-access-by-declaration:
    sentence: A server MUST NOT grant access because of a declaration.
    checks: |
      side: server
      excluded: What a server protects is its own affair, so no request can stand for access.

  # No template states the rest. Specs of 0.1.0 and 0.2.0 have them, and `upgrade --checks` gives them their rows.
  core-error-codes:
    sentence: "Servers MUST use the core codes as follows, in every revision:"
    checks: |
      generic: [refuses-undeclared-requests, refuses-invalid-params, valid-errors]

  refuse-undeclared-requests:
    sentence: "If the client has not declared the extension, the server: MUST refuse the extension's requests with error `-32021`."
    checks: |
      generic: refuses-undeclared-requests
