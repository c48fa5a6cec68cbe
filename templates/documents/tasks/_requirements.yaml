tools:
  long-running: |
    name: count
    arguments: { to: 3, stepMs: 100 }
    description: A long-running call that reports progress, and ends within seconds.
  long-running-with-input: |
    name: count
    arguments: { to: 1, stepMs: 0, askAt: 1 }
    description: A long-running call that asks the client for input.

requirements:
  declare-tasks:
    sentence: In {{thatRevision revisions.withTasks}}, a server that has long-running calls MUST declare Tasks.
    checks: |
      protocols: [{{commaList revisions.withTasks}}]
      steps:
        - declare: {{json clientSettings}}
          capabilities: { extensions: { io.modelcontextprotocol/tasks: {} } }
        - call: long-running
          given: { result: { resultType: task, taskId: { $capture: task } } }
        - send: server/discover
          expect: { result: { capabilities: { extensions: { io.modelcontextprotocol/tasks: {} } } } }

  no-handle-before-2026:
    sentence: In earlier revisions, a server that has long-running calls MUST NOT answer with a task handle, even if the request carries capabilities in its `_meta`.
    formerly: In earlier revisions, a server MUST NOT answer with a task handle, even if the request carries capabilities in its `_meta`.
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
    sentence: A handle is an interim result, so a server that starts a task MUST NOT put this extension's `_meta` entry on it.
    formerly: A handle is an interim result, and MUST NOT carry this extension's `_meta` entry.
    checks: |
      protocols: [{{commaList revisions.withTasks}}]
      steps:
        - declare: {{json clientSettings}}
          capabilities: { extensions: { io.modelcontextprotocol/tasks: {} } }
        - call: long-running
          given: { result: { resultType: task } }
          expect: { result: { $not: { _meta: { {{identifier}}: {} } } } }

  respect-max-running:
    sentence: A server that has long-running calls MUST NOT start one for a caller that already has `maxRunning` of them under way, with or without tasks.
    formerly: A server MUST NOT start a long-running call for a caller that already has `maxRunning` of them under way, with or without tasks.
    checks: |
      side: server
      excluded: It takes `maxRunning` calls under way at once, and steps cannot count to a setting.

  refuse-with-is-error:
    sentence: When it refuses a long-running call for this reason, the server MUST answer with a tool result that has `isError` set.
    formerly: The server MUST answer such a call with a tool result that has `isError` set.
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

  input-needs-tasks:
    sentence: In {{counted "revision" revisions.withTasks}}, when a long-running call needs input, it MUST fail with `-32021` for a client without Tasks.
    formerly: In {{counted "revision" revisions.withTasks}}, a call that needs input from a client without Tasks MUST fail with `-32021`.
    checks: |
      protocols: [{{commaList revisions.withTasks}}]
      steps:
        - declare: {{json clientSettings}}
          capabilities: { elicitation: {} }
        - call: long-running-with-input
          expect: { error: { code: -32021 } }

  handle-result-once:
    sentence: When a task completes, the server MUST do with that `result` whatever this extension does with a tool result, and only once, however often the client fetches it.
    formerly: Whatever this extension does with a tool result, the server MUST do with that `result` once, however often the client fetches it.
    checks: |
      protocols: [{{commaList revisions.withTasks}}]
      steps:
        - declare: {{json clientSettings}}
          capabilities: { extensions: { io.modelcontextprotocol/tasks: {} } }
        - call: long-running
          given: { result: { resultType: task, taskId: { $capture: task } } }
        - send: tasks/get
          params: { taskId: $task }
          until: { result: { status: completed } }
          given: { result: { result: { $capture: first } } }
        - send: tasks/get
          params: { taskId: $task }
          expect: { result: { result: { $equals: $first } } }

  stop-ended-work:
    sentence: The server SHOULD stop the work of a task that is cancelled or has expired.
    checks: |
      side: server
      excluded: The wire shows a task's status, but not whether its work goes on.

  serve-without-tasks:
    sentence: A server that has long-running calls MUST NOT refuse one that needs no input merely because the client lacks Tasks.
    formerly: A server MUST NOT refuse a long-running call that needs no input merely because the client lacks Tasks.
    checks: |
      steps:
        - call: long-running
          expect: { result: { content: { $type: array }, $not: { isError: true } } }

  progress-without-tasks:
    sentence: While such a client waits, the server SHOULD report progress with the core `notifications/progress`, if the request has a progress token.
    checks: |
      steps:
        - call: long-running
          meta: { progressToken: verify }
          given: { result: {} }
          notified: { method: notifications/progress, params: { progressToken: verify } }

  unguessable-task-ids:
    sentence: A server that runs tasks MUST make their ids unguessable.
    formerly: A server MUST make task ids unguessable.
    checks: |
      side: server
      excluded: No sample of ids shows that they are unguessable.

  tasks-stay-private:
    sentence: A server that runs tasks MUST answer a request about another authorized caller's task as if that task did not exist.
    formerly: A server MUST answer a request about another authorized caller's task as if that task did not exist.
    checks: |
      side: server
      excluded: It takes two authorized callers, and a run has one.

  finite-ttl:
    sentence: A server that runs tasks MUST give each task a finite `ttlMs`
    formerly: A server MUST give each task a finite `ttlMs`
    checks: |
      protocols: [{{commaList revisions.withTasks}}]
      steps:
        - declare: {{json clientSettings}}
          capabilities: { extensions: { io.modelcontextprotocol/tasks: {} } }
        - call: long-running
          given: { result: { resultType: task } }
          expect: { result: { ttlMs: { $type: number } } }

  bound-tasks:
    sentence: A server that runs tasks SHOULD bound how many it runs and stores.
    formerly: A server SHOULD bound how many tasks it runs and stores.
    checks: |
      side: server
      excluded: Testing it would mean overloading the server.

  no-details-in-task-errors:
    sentence: A server SHOULD NOT put internal details in it.
    checks: |
      side: server
      excluded: Only a person can tell which details are internal.
