requirements:
  declare-flows:
    sentence: A server SHOULD declare each flow that its issuer supports.
    checks: |
      side: server
      excluded: It takes the issuer's metadata, and steps go only to the server.

  client-declares-flow:
    sentence: "A client SHOULD declare the flow that it uses, beside this extension:"
    checks: |
      side: client
      excluded: The mock server has no issuer, so no flow takes place.

  require-token:
    sentence: A server MUST require an access token on every request to its MCP endpoint, including `server/discover` and `initialize`.
    checks: |
      transports: [http]
      steps:
        - send: server/discover
          headers: { Authorization: null }
          expect: { status: 401 }
        - send: tools/list
          headers: { Authorization: null }
          expect: { status: 401 }
        # It ends the session, so it runs last.
        - ifPossible: the handshake
          last: true
          steps:
            - send: initialize
              headers: { Authorization: null }
              expect: { status: 401 }

  complete-challenge:
    sentence: Each challenge MUST give the required scopes in `scope`, and the location of the server's protected resource metadata ([RFC 9728](https://www.rfc-editor.org/rfc/rfc9728)) in `resource_metadata`.
    checks: |
      transports: [http]
      steps:
        - send: tools/list
          headers: { Authorization: null }
          expect:
            status: 401
            headers: { www-authenticate: { $contains: scope= } }
        - send: tools/list
          headers: { Authorization: null }
          expect:
            status: 401
            headers: { www-authenticate: { $contains: resource_metadata= } }

  open-resource-metadata:
    sentence: "The server MUST serve that metadata without asking for a token:"
    checks: |
      transports: [http]
      generic: serves-resource-metadata

  refuse-invalid-tokens:
    sentence: "A server MUST answer with HTTP status 401 and `invalid_token` unless all of these hold:"
    checks: |
      transports: [http]
      # A token that is no JWT, and one with `"alg": "none"`. The other cases take the issuer's key.
      steps:
        - send: tools/list
          headers: { Authorization: Bearer not-a-token }
          expect:
            status: 401
            headers: { www-authenticate: { $contains: invalid_token } }
        - send: tools/list
          headers: { Authorization: Bearer eyJhbGciOiJub25lIiwidHlwIjoiYXQrand0In0.e30. }
          expect:
            status: 401
            headers: { www-authenticate: { $contains: invalid_token } }

  refuse-missing-scope:
    sentence: If a token passes these checks but lacks a required scope, the server MUST answer with HTTP status 403 and `insufficient_scope`.
    checks: |
      side: server
      excluded: It takes a second token with fewer scopes, and a run has one token.

  fail-without-keys:
    sentence: If the server cannot obtain the issuer's keys, it MUST refuse the request with a 5xx status.
    checks: |
      side: server
      excluded: It takes an issuer that fails, which no request brings about.

  identify-callers:
    sentence: A server MUST identify a caller by the token's `client_id` and `sub` together.
    checks: |
      side: server
      excluded: It takes two authorized callers, and a run has one.

  sessions-stay-private:
    sentence: A server MUST answer any other caller's request for that session with HTTP status 404.
    checks: |
      side: server
      excluded: It takes two authorized callers, and a run has one.

  judge-by-token:
    sentence: If the client has this extension but no flow, the server MUST judge it by its token alone.
    checks: |
      transports: [http]
      steps:
        - call: harmless
          expect: { result: {} }
        - call: harmless
          headers: { Authorization: null }
          expect: { status: 401 }

  report-issuer-errors:
    sentence: If the issuer refuses, the client SHOULD report that error rather than keep trying.
    checks: |
      side: client
      excluded: The mock server has no issuer, so no flow takes place.

  no-offer-without-issuer:
    sentence: A server that has no issuer configured MUST NOT offer the extension over HTTP.
    checks: |
      side: server
      excluded: It takes a server with another configuration.

  use-https:
    sentence: Peers MUST use HTTPS for the server, the issuer and the identity provider, except on a loopback address.
    checks: |
      excluded: It concerns a deployment, and connections that a run does not see.

  credentials-to-own-issuer:
    sentence: A client MUST NOT send its credentials or an ID-JAG to any issuer but the one that it is registered with.
    checks: |
      side: client
      excluded: The mock server has no issuer, so no flow takes place.

  token-for-one-server:
    sentence: A client MUST NOT present it to another
    checks: |
      side: client
      excluded: It takes two servers, and a run has one.

  keep-token-secret:
    sentence: a server MUST NOT pass it on to other services or write it to a log.
    checks: |
      side: server
      excluded: A run sees neither the server's own requests nor its logs.

  fixed-audience:
    sentence: A server MUST NOT derive the audience that it expects from a request, whose `Host` header the sender controls.
    checks: |
      side: server
      excluded: It takes a token for another audience, and a run has one token.

  short-token-lifetime:
    sentence: Operators SHOULD keep the lifetime of tokens short.
    checks: |
      side: server
      excluded: It binds the operator, and sets no limit.
