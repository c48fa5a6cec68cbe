requirements:
  declare-mcp-apps:
    sentence: A server that offers the view MUST declare MCP Apps.
    checks: |
      {{#if revisions.withoutHandshake}}
      protocols: [{{commaList revisions.withoutHandshake}}]
      steps:
        - send: server/discover
      {{else}}
      steps:
        - send: initialize
      {{/if}}
          expect: { result: { capabilities: { extensions: { io.modelcontextprotocol/ui: {} } } } }
