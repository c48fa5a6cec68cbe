tools:
  long-running: |
    name: count
    arguments: { to: 3, stepMs: 100 }
    description: A long-running call that ends within seconds.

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
