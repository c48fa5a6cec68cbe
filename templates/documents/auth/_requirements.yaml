requirements:
  require-token:
    sentence: Over Streamable HTTP, a server MUST require a valid access token on every request, including the one that asks for its capabilities.
    formerly: A server MUST require an access token on every request to its MCP endpoint, including `server/discover` and `initialize`.
    checks: |
      transports: [http]
      steps:
      {{#if revisions.withoutHandshake}}
        - send: server/discover
          headers: { Authorization: null }
          expect: { status: 401 }
      {{/if}}
        - send: tools/list
          headers: { Authorization: null }
          expect: { status: 401 }
        - send: tools/list
          headers: { Authorization: Bearer not-a-token }
          expect: { status: 401 }
      {{#if revisions.withHandshake}}
        # It ends the session, so it runs last.
        - ifPossible: the handshake
          last: true
          steps:
            - send: initialize
              headers: { Authorization: null }
              expect: { status: 401 }
      {{/if}}
