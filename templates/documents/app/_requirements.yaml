requirements:
  declare-mcp-apps:
    sentence: A server that offers the view MUST declare MCP Apps.
    checks: |
      protocols: [{{commaList revisions.withoutHandshake}}]
      steps:
        - send: server/discover
          expect: { result: { capabilities: { extensions: { io.modelcontextprotocol/ui: {} } } } }
