# The specs that 0.1.0 wrote for tasks, app and auth have these sentences, and no checks file.
# No template states them. `upgrade --checks` gives them their rows.
tools:
  long-running: |
    name: count
    arguments: { to: 3, stepMs: 100 }
    description: A long-running call that reports progress, and ends within seconds.

requirements:
  no-handle-before-2026:
    sentence: In earlier revisions, a server MUST NOT answer with a task handle, even if the request carries capabilities in its `_meta`.
    checks: |
      protocols: [{{commaList revisions.withoutTasks}}]
      steps:
        - declare: {{json clientSettings}}
          capabilities: { extensions: { io.modelcontextprotocol/tasks: {} } }
        - call: long-running
          meta:
            io.modelcontextprotocol/clientCapabilities:
              extensions: { io.modelcontextprotocol/tasks: {} }
          given: { result: {} }
          expect: { result: { taskId: { $absent: true }, task: { $absent: true } } }

  no-meta-on-handle:
    sentence: A handle is an interim result, and MUST NOT carry this extension's `_meta` entry.
    checks: |
      protocols: [{{commaList revisions.withTasks}}]
      steps:
        - declare: {{json clientSettings}}
          capabilities: { extensions: { io.modelcontextprotocol/tasks: {} } }
        - call: long-running
          given: { result: { resultType: task } }
          expect: { result: { $not: { _meta: { {{identifier}}: {} } } } }

  respect-max-running:
    sentence: A server MUST NOT start a long-running call for a caller that already has `maxRunning` of them under way, with or without tasks.
    checks: |
      side: server
      excluded: It takes `maxRunning` calls under way at once, and steps cannot count to a setting.

  refuse-with-is-error:
    sentence: The server MUST answer such a call with a tool result that has `isError` set.
    checks: |
      side: server
      excluded: It takes `maxRunning` calls under way at once, and steps cannot count to a setting.

  report-task-progress:
    sentence: If the task is `working` and this extension is active for the poll, the server SHOULD add the fields below to the `_meta` of its answer, under the key `{{identifier}}`.
    checks: |
      protocols: [{{commaList revisions.withTasks}}]
      steps:
        - declare: {{json clientSettings}}
          capabilities: { extensions: { io.modelcontextprotocol/tasks: {} } }
        - call: long-running
          given: { result: { resultType: task, taskId: { $capture: task } } }
        - send: tasks/get
          params: { taskId: $task }
          until: { result: { $anyOf: [{ statusMessage: { $type: string } }, { status: completed }] } }
          everyMs: 20
          atMost: 500
          given: { result: { status: working } }
          expect: { result: { _meta: { {{identifier}}: { $valid: TaskProgress } } } }

  stop-ended-work:
    sentence: The server SHOULD stop the work of a task that is cancelled or has expired.
    checks: |
      side: server
      excluded: The wire shows a task's status, but not whether its work goes on.

  progress-without-tasks:
    sentence: While such a client waits, the server SHOULD report progress with the core `notifications/progress`, if the request has a progress token.
    checks: |
      steps:
        - call: long-running
          meta: { progressToken: verify }
          given: { result: {} }
          notified: { method: notifications/progress, params: { progressToken: verify } }

  unguessable-task-ids:
    sentence: A server MUST make task ids unguessable.
    checks: |
      side: server
      excluded: No sample of ids shows that they are unguessable.

  tasks-stay-private:
    sentence: A server MUST answer a request about another authorized caller's task as if that task did not exist.
    checks: |
      protocols: [{{commaList revisions.withTasks}}]
      steps:
        - declare: {{json clientSettings}}
          capabilities: { extensions: { io.modelcontextprotocol/tasks: {} } }
        - call: long-running
          given: { result: { resultType: task, taskId: { $capture: task } } }
        - send: tasks/get
          params: { taskId: $task }
        - as: other
          send: tasks/get
          params: { taskId: no-such-task }
          given: { error: { code: { $capture: unknown } } }
        - as: other
          send: tasks/get
          params: { taskId: $task }
          expect: { error: { code: $unknown } }
        - as: other
          send: tasks/update
          params: { taskId: $task, inputResponses: {} }
          expect: { error: { code: $unknown } }
        - as: other
          send: tasks/cancel
          params: { taskId: $task }
          expect: { error: { code: $unknown } }

  finite-ttl:
    sentence: A server MUST give each task a finite `ttlMs`
    checks: |
      protocols: [{{commaList revisions.withTasks}}]
      steps:
        - declare: {{json clientSettings}}
          capabilities: { extensions: { io.modelcontextprotocol/tasks: {} } }
        - call: long-running
          given: { result: { resultType: task } }
          expect: { result: { ttlMs: { $type: number } } }

  bound-tasks:
    sentence: A server SHOULD bound how many tasks it runs and stores.
    checks: |
      side: server
      excluded: Testing it would mean overloading the server.

  no-details-in-task-errors:
    sentence: A server SHOULD NOT put internal details in it.
    checks: |
      side: server
      excluded: Only a person can tell which details are internal.

  serve-the-view:
    sentence: The server MUST answer `resources/read` for `ui://{{identifier}}/view.html` with one HTML document that loads nothing from the network.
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
    sentence: The server MUST link both tools to the resource in `_meta.ui.resourceUri`.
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
                  name: show_budget
                  _meta: { ui: { resourceUri: "ui://{{identifier}}/view.html" } }
        - send: tools/list
          expect:
            result:
              tools:
                $contains:
                  name: refresh_budget
                  _meta: { ui: { resourceUri: "ui://{{identifier}}/view.html" } }

  view-data-as-structure:
    sentence: "The result of either tool MUST have these fields in its `structuredContent`:"
    checks: |
      steps:
        - declare: {{json clientSettings}}
          capabilities:
            extensions: { io.modelcontextprotocol/ui: { mimeTypes: [text/html;profile=mcp-app] } }
        - call: show_budget
          expect: { result: { structuredContent: { $valid: ViewData } } }
        - call: refresh_budget
          expect: { result: { structuredContent: { $valid: ViewData } } }

  view-validates-data:
    sentence: A view MUST validate `structuredContent` against the schema
    checks: |
      side: server
      excluded: It binds the view, which runs in a browser.

  view-shows-text:
    sentence: A view MUST show its strings as text, never as HTML.
    checks: |
      side: server
      excluded: It binds the view, which runs in a browser.

  no-secrets-in-view:
    sentence: A server MUST NOT put a caller's data or a credential in the resource.
    checks: |
      side: server
      excluded: Only a person can tell a caller's data from the rest of a document.

  authorize-refresh:
    sentence: A server MUST authorize that call like any other.
    checks: |
      side: server
      excluded: Who may call a tool is the policy of each server.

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
      excluded: It takes a token with fewer scopes. Steps `as` a caller who has one could test this.

  fail-without-keys:
    sentence: If the server cannot obtain the issuer's keys, it MUST refuse the request with a 5xx status.
    checks: |
      side: server
      excluded: It takes an issuer that fails, which no request brings about.

  identify-callers:
    sentence: A server MUST identify a caller by the token's `client_id` and `sub` together.
    checks: |
      side: server
      excluded: No answer says whom the server takes a caller for.

  sessions-stay-private:
    sentence: A server MUST answer any other caller's request for that session with HTTP status 404.
    checks: |
      side: server
      excluded: Each caller of a run has its own session, and cannot name another's.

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
      excluded: It takes a token for another audience. Steps `as` a caller who has one could test this.

  short-token-lifetime:
    sentence: Operators SHOULD keep the lifetime of tokens short.
    checks: |
      side: server
      excluded: It binds the operator, and sets no limit.
