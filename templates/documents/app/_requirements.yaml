requirements:
  declare-mcp-apps:
    sentence: A server that offers the view MUST declare MCP Apps.
    checks: |
      {{#if revisions.withoutHandshake}}
      protocols: [{{commaList revisions.withoutHandshake}}]
      steps:
        - send: server/discover
          expect: { result: { capabilities: { extensions: { io.modelcontextprotocol/ui: {} } } } }
      {{else}}
      excluded: The handshake has the declaration, and steps run after it.
      {{/if}}
