formatVersion: 1
extension: com.example/board
protocols: [2026-07-28, 2025-11-25]
schema: schema.json
capabilities: { elicitation: {} }
meta: { com.example/board-tenant: north }
callers:
  other: { description: Another user of the board. }
  again: { sameCredentials: true }
setups:
  posted:
    - call: post
      given: { result: { structuredContent: { notes: { $keys: [{ $capture: note }] } } } }
  watching:
    - listen: changes
      params: { notifications: { toolsListChanged: true, promptsListChanged: true } }
requirements:
  - id: announces
    <<: &must { level: must, text: It MUST. }
    setup: watching
    steps:
      - call: rearrange
      - { on: changes, notified: { method: notifications/tools/list_changed }, withinMs: 700 }
  - id: announces-nothing-else
    <<: *must
    setup: watching
    steps:
      - call: rearrange
      - { on: changes, notNotified: { method: notifications/prompts/list_changed } }
  - id: in-order
    <<: *must
    steps:
      - { call: work, arguments: { ms: 0 }, meta: { progressToken: a }, keepOpen: job }
      - { on: job, notified: { method: notifications/progress, params: { progress: 1 } } }
      - on: job
        notified: { method: notifications/progress, params: { progress: 2 } }
        withinMs: 700
  - id: answers-later
    <<: *must
    steps:
      - { call: work, arguments: { ms: 300 }, meta: { progressToken: b }, keepOpen: job }
      - call: running
      - { on: job, expect: { result: { content: [{ text: done }] } } }
  - id: cancels
    <<: *must
    steps:
      - { call: work, arguments: { ms: 60000 }, meta: { progressToken: c }, keepOpen: job }
      - { on: job, notified: { method: notifications/progress } }
      - cancel: job
      - call: running
        until: &idle { result: { content: [{ text: "0" }] } }
        atMost: 10
        everyMs: 50
        expect: *idle
  - id: heeds-notification
    <<: *must
    transports: [stdio]
    steps:
      - { call: work, arguments: { ms: 60000 }, meta: { progressToken: d }, keepOpen: job }
      - { on: job, notified: { method: notifications/progress } }
      - notify: { method: notifications/cancelled, params: { requestId: $job } }
      - { on: job, unanswered: true }
      - { call: running, expect: *idle }
  - id: asks
    <<: *must
    steps:
      - call: sign
        answer: &ada { elicitation/create: { action: accept, content: { name: Ada } } }
        asked: { method: elicitation/create, params: { message: Who? } }
  - id: uses-answer
    <<: *must
    steps:
      - { call: sign, answer: *ada, expect: { result: { content: [{ text: Ada signed }] } } }
  - id: does-not-ask
    <<: *must
    steps:
      - { call: sign, arguments: { quietly: true }, notAsked: { method: elicitation/create } }
  - id: by-key
    <<: *must
    setup: posted
    steps:
      - call: pin
        arguments: { notes: { $note: true } }
        expect: { result: { structuredContent: { notes: { $note: { pinned: true } } } } }
  - id: long-ids
    <<: *must
    steps:
      - call: post
        expect: { result: { content: [{ text: { $matches: "^[\\da-f-]+$", $length: 36 } }] } }
  - id: ready-in-time
    <<: *must
    steps:
      - call: start
        given: { result: { structuredContent: { readyInMs: { $capture: ms } } } }
      - waitMs: { $sum: [$ms, 20] }
      - { call: ready, expect: { result: { content: [{ text: "true" }] } } }
  - id: default-meta
    <<: *must
    steps:
      - { call: tenant, expect: { result: { content: [{ text: north }] } } }
      - call: tenant
        meta: { com.example/board-tenant: south }
        expect: { result: { content: [{ text: south }] } }
      - call: tenant
        without: [com.example/board-tenant]
        expect: { result: { content: [{ text: none }] } }
  - id: reconnects
    <<: *must
    steps:
      - { as: again, call: tenant, expect: { result: { content: [{ text: north }] } } }
  - id: private
    <<: *must
    setup: posted
    steps:
      - as: other
        call: pin
        arguments: { notes: { $note: true } }
        expect: { result: { structuredContent: { notes: { $length: 0 } } } }
