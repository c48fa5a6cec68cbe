requirements:
  offer-resource-and-tools:
    sentence: A server that offers the view MUST have the resource and the tools below
    checks: |
      steps:
        - declare: {{json clientSettings}}
          capabilities:
            extensions: { io.modelcontextprotocol/ui: { mimeTypes: [text/html;profile=mcp-app] } }
        - send: tools/list
          expect: { result: { tools: { $contains: { name: show_{{toolSuffix}} } } } }
        - send: tools/list
          expect: { result: { tools: { $contains: { name: refresh_{{toolSuffix}} } } } }
        - send: resources/read
          params: { uri: "ui://{{identifier}}/view.html" }
          expect: { result: {} }

  declare-mcp-apps:
    sentence: A server that offers the view MUST declare MCP Apps.
    checks: |
      protocols: [{{commaList revisions.withoutHandshake}}]
      steps:
        - send: server/discover
          expect: { result: { capabilities: { extensions: { io.modelcontextprotocol/ui: {} } } } }

  serve-the-view:
    sentence: A server that offers the view MUST answer `resources/read` for `ui://{{identifier}}/view.html` with one HTML document that loads nothing from the network.
    formerly: The server MUST answer `resources/read` for `ui://{{identifier}}/view.html` with one HTML document that loads nothing from the network.
    checks: |
      # Only a browser shows what the document loads.
      steps:
        - declare: {{json clientSettings}}
          capabilities:
            extensions: { io.modelcontextprotocol/ui: { mimeTypes: [text/html;profile=mcp-app] } }
        - send: resources/read
          params: { uri: "ui://{{identifier}}/view.html" }
          expect:
            result:
              contents: [{ mimeType: text/html;profile=mcp-app }]

  follow-host-theme:
    sentence: The view SHOULD follow the theme of its host.
    checks: |
      side: server
      excluded: It binds the view, which runs in a browser.

  link-tools-to-view:
    sentence: A server that offers the view MUST link both tools to the resource in `_meta.ui.resourceUri`.
    formerly: The server MUST link both tools to the resource in `_meta.ui.resourceUri`.
    checks: |
      steps:
        - declare: {{json clientSettings}}
          capabilities:
            extensions: { io.modelcontextprotocol/ui: { mimeTypes: [text/html;profile=mcp-app] } }
        - send: tools/list
          expect:
            result:
              tools:
                $contains:
                  name: show_{{toolSuffix}}
                  _meta: { ui: { resourceUri: "ui://{{identifier}}/view.html" } }
        - send: tools/list
          expect:
            result:
              tools:
                $contains:
                  name: refresh_{{toolSuffix}}
                  _meta: { ui: { resourceUri: "ui://{{identifier}}/view.html" } }

  hide-refresh-tool:
    sentence: The server SHOULD NOT list `refresh_{{toolSuffix}}` to a client that is known not to support views.
    checks: |
      steps:
        - send: tools/list
          expect: { result: { tools: { $not: { $contains: { name: refresh_{{toolSuffix}} } } } } }

  refresh-through-tool:
    sentence: When a view needs new data, it MUST get it from `refresh_{{toolSuffix}}`, because hosts need not pass on the methods of an extension.
    formerly: A view MUST get new data from `refresh_{{toolSuffix}}`, because hosts need not pass on the methods of an extension.
    checks: |
      side: server
      excluded: It binds the view, which runs in a browser.

  view-data-as-text:
    sentence: When a server offers the view, the result of either tool MUST state the data in a text block of its `content`
    formerly: The result of either tool MUST state the data in a text block of its `content`
    checks: |
      steps:
        - declare: {{json clientSettings}}
          capabilities:
            extensions: { io.modelcontextprotocol/ui: { mimeTypes: [text/html;profile=mcp-app] } }
        - call: show_{{toolSuffix}}
          expect: { result: { content: { $contains: { type: text } } } }
        - call: refresh_{{toolSuffix}}
          expect: { result: { content: { $contains: { type: text } } } }

  view-data-as-structure:
    sentence: "When a server offers the view, the result of either tool MUST have these fields in its `structuredContent`:"
    formerly: "The result of either tool MUST have these fields in its `structuredContent`:"
    checks: |
      steps:
        - declare: {{json clientSettings}}
          capabilities:
            extensions: { io.modelcontextprotocol/ui: { mimeTypes: [text/html;profile=mcp-app] } }
        - call: show_{{toolSuffix}}
          expect: { result: { structuredContent: { $valid: ViewData } } }
        - call: refresh_{{toolSuffix}}
          expect: { result: { structuredContent: { $valid: ViewData } } }

  show-without-mcp-apps:
    sentence: A server that offers the view MUST NOT refuse `show_{{toolSuffix}}` merely because the client lacks MCP Apps.
    formerly: A server MUST NOT refuse `show_{{toolSuffix}}` merely because the client lacks MCP Apps.
    checks: |
      steps:
        - call: show_{{toolSuffix}}
          expect: { result: { $not: { isError: true } } }

  view-validates-data:
    sentence: When a view receives `structuredContent`, it MUST validate it against the schema
    formerly: A view MUST validate `structuredContent` against the schema
    checks: |
      side: server
      excluded: It binds the view, which runs in a browser.

  view-shows-text:
    sentence: When a view receives `structuredContent`, it MUST show its strings as text, never as HTML.
    formerly: A view MUST show its strings as text, never as HTML.
    checks: |
      side: server
      excluded: It binds the view, which runs in a browser.

  no-secrets-in-view:
    sentence: A server that offers the view MUST NOT put a caller's data or a credential in the resource.
    formerly: A server MUST NOT put a caller's data or a credential in the resource.
    checks: |
      side: server
      excluded: Only a person can tell a caller's data from the rest of a document.

  authorize-refresh:
    sentence: A server that offers the view MUST authorize that call like any other.
    formerly: A server MUST authorize that call like any other.
    checks: |
      side: server
      excluded: Who may call a tool is the policy of each server.
